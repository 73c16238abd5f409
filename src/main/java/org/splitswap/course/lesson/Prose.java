package org.splitswap.course.lesson;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.splitswap.base.BadInputException;

/** Text with the formatting that a lesson needs. It knows no toolkit. */
public record Prose(List<Block> blocks) {
    public static final Prose NONE = new Prose(List.of());

    /** How a phrase is set. */
    public enum Face {
        PLAIN,
        STRONG,
        EMPHASIS,
        CODE
    }

    /** Where a link leads. */
    public sealed interface Link {
        /** A page for the browser. */
        record ToWeb(String address) implements Link {}

        /** A lesson, an exercise or a scenario: a file, or a bundled name. */
        record ToOpen(Path name) implements Link {}
    }

    /** Some text in one face. */
    public record Phrase(String text, Face face, Optional<Link> link) {
        boolean isSetLike(Phrase other) {
            return face == other.face && link.equals(other.link);
        }

        Phrase withText(String words) {
            return new Phrase(words, face, link);
        }
    }

    /** What stands on lines of its own. */
    public sealed interface Block {
        /** For a terminal. */
        String plain();

        /** Changes every phrase that is not code. A refusal gets its line of {@code source}. */
        Block map(String source, UnaryOperator<String> change);
    }

    /**
     * A paragraph, an item of a list, a cell of a table, or a block of code.
     *
     * @param marker an item's bullet or number
     * @param line where it starts in its file
     */
    public record Paragraph(String marker, List<Phrase> phrases, int line) implements Block {
        public boolean isCode() {
            return phrases.size() == 1 && phrases.get(0).face() == Face.CODE;
        }

        @Override
        public String plain() {
            return phrases.stream().map(Phrase::text).collect(Collectors.joining());
        }

        @Override
        public Paragraph map(String source, UnaryOperator<String> change) {
            return Lesson.onLine(
                    source,
                    line,
                    () -> new Paragraph(
                            marker,
                            phrases.stream()
                                    .map(phrase -> phrase.face() == Face.CODE
                                            ? phrase
                                            : phrase.withText(change.apply(phrase.text())))
                                    .toList(),
                            line));
        }

        /** With its marker, and code in its backquotes. */
        private String typed() {
            return phrases.stream()
                    .map(phrase -> phrase.face() == Face.CODE && !isCode() ? "`" + phrase.text() + "`" : phrase.text())
                    .collect(Collectors.joining("", marker.isEmpty() ? "" : marker + " ", ""));
        }
    }

    /** The first row holds the headings. */
    public record Table(List<List<Paragraph>> rows) implements Block {
        @Override
        public String plain() {
            return rows.stream()
                    .map(row -> row.stream().map(Paragraph::plain).collect(Collectors.joining(" | ")))
                    .collect(Collectors.joining("\n"));
        }

        @Override
        public Table map(String source, UnaryOperator<String> change) {
            return new Table(rows.stream()
                    .map(row ->
                            row.stream().map(cell -> cell.map(source, change)).toList())
                    .toList());
        }
    }

    /** A picture from a file, and the words that stand for it. {@code line} is where the lesson names it. */
    public record Picture(Path file, String words, int line) implements Block {
        /** Where to read it. A bundled lesson has no folder, and its pictures lie beside it in the jar. */
        public String url() {
            URL bundled = file.getParent() == null && !Files.exists(file)
                    ? Prose.class.getResource("/lessons/" + file)
                    : null;
            return bundled == null ? file.toUri().toString() : bundled.toString();
        }

        /** Why it cannot be shown, where it cannot. */
        public String whyMissing() {
            return "picture %s is missing, or is no PNG, JPEG or GIF".formatted(file.getFileName());
        }

        private boolean isReadable() {
            try {
                return ImageIO.read(URI.create(url()).toURL()) != null;
            } catch (IOException e) {
                return false;
            }
        }

        @Override
        public String plain() {
            return words;
        }

        @Override
        public Picture map(String source, UnaryOperator<String> change) {
            return this;
        }
    }

    public static Prose of(String... texts) {
        return new Prose(Stream.of(texts)
                .<Block>map(text -> new Paragraph("", List.of(new Phrase(text, Face.PLAIN, Optional.empty())), 0))
                .toList());
    }

    public boolean isEmpty() {
        return blocks.isEmpty();
    }

    public Prose and(Prose more) {
        return new Prose(Stream.concat(blocks.stream(), more.blocks.stream()).toList());
    }

    public String plain() {
        return blocks.stream().map(Block::plain).collect(Collectors.joining("\n"));
    }

    /** For a terminal: items keep their markers and code its backquotes, and a blank line parts the paragraphs. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Block block : blocks) {
            if (!lines.isEmpty()
                    && !(block instanceof Paragraph item && !item.marker().isEmpty())) {
                lines.add("");
            }
            (block instanceof Paragraph paragraph ? paragraph.typed() : block.plain())
                    .lines()
                    .forEach(lines::add);
        }
        return lines;
    }

    /** Refuses the first picture that cannot be read, at its line of {@code source}. */
    public void checkPictures(String source) {
        for (Block block : blocks) {
            if (block instanceof Picture picture && !picture.isReadable()) {
                throw BadInputException.at(source, picture.line(), "the " + picture.whyMissing());
            }
        }
    }

    Prose map(String source, UnaryOperator<String> change) {
        return new Prose(blocks.stream().map(block -> block.map(source, change)).toList());
    }
}
