package org.splitswap.course.lesson;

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
