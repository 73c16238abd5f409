package org.splitswap.course.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Text with the little formatting that a lesson needs. It knows no toolkit. */
public record Prose(List<Paragraph> paragraphs) {
    public static final Prose NONE = new Prose(List.of());

    /** How a phrase is set. */
    public enum Face {
        PLAIN,
        STRONG,
        EMPHASIS,
        CODE
    }

    /** Some text in one face. */
    public record Phrase(String text, Face face) {}

    /**
     * A paragraph, an item of a list, or a block of code.
     *
     * @param marker an item's bullet or number
     * @param line where it starts in its file
     */
    public record Paragraph(String marker, List<Phrase> phrases, int line) {}

    public static Prose of(String... texts) {
        return new Prose(Stream.of(texts)
                .map(text -> new Paragraph("", List.of(new Phrase(text, Face.PLAIN)), 0))
                .toList());
    }

    public String plain() {
        return paragraphs.stream()
                .map(paragraph -> paragraph.phrases().stream().map(Phrase::text).collect(Collectors.joining()))
                .collect(Collectors.joining("\n"));
    }

    /** For a terminal: items keep their markers and code its backquotes, and a blank line parts the paragraphs. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Paragraph paragraph : paragraphs) {
            if (!lines.isEmpty() && paragraph.marker().isEmpty()) {
                lines.add("");
            }
            String quote = paragraph.phrases().size() > 1 ? "`" : "";
            paragraph.phrases().stream()
                    .map(phrase -> phrase.face() == Face.CODE ? quote + phrase.text() + quote : phrase.text())
                    .collect(Collectors.joining("", paragraph.marker().isEmpty() ? "" : paragraph.marker() + " ", ""))
                    .lines()
                    .forEach(lines::add);
        }
        return lines;
    }

    /** Changes every phrase that is not code. A refusal gets the paragraph's line. */
    Prose map(String source, UnaryOperator<String> change) {
        return new Prose(paragraphs.stream()
                .map(paragraph -> Lesson.onLine(
                        source,
                        paragraph.line(),
                        () -> new Paragraph(
                                paragraph.marker(),
                                paragraph.phrases().stream()
                                        .map(phrase -> phrase.face() == Face.CODE
                                                ? phrase
                                                : new Phrase(change.apply(phrase.text()), phrase.face()))
                                        .toList(),
                                paragraph.line())))
                .toList());
    }
}
