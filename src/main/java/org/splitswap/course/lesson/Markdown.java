package org.splitswap.course.lesson;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.splitswap.base.BadInputException;

/** Markdown as {@link Prose}. HTML stays text, and nothing is fetched from the web. */
public final class Markdown {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    private static final Prose.Phrase PLAIN = new Prose.Phrase("", Prose.Face.PLAIN, Optional.empty());

    /** Links and pictures are found beside it. */
    private final Path file;

    private Markdown(Path file) {
        this.file = file;
    }

    static List<Node> blocks(String text) {
        return children(PARSER.parse(text)).toList();
    }

    /** Reads a file's blocks. Text that was copied from a web page has no-break spaces, which count as plain ones. */
    public static <T> T read(String text, Path file, Function<List<Node>, T> reader) {
        try {
            return reader.apply(blocks(text.replace('\u00a0', ' ')));
        } catch (StackOverflowError e) {
            throw BadInputException.at(file.toString(), 0, "its lists, quotes or emphasis are nested too deeply");
        }
    }

    public static int line(Node block) {
        return block.getSourceSpans().isEmpty()
                ? 0
                : block.getSourceSpans().get(0).getLineIndex() + 1;
    }

    public static String words(Node node) {
        return new Markdown(Path.of(""))
                .phrases(node, PLAIN)
                .map(Prose.Phrase::text)
                .collect(Collectors.joining());
    }

    public static Prose prose(Stream<Node> blocks, Path file) {
        Markdown markdown = new Markdown(file);
        return new Prose(blocks.flatMap(block -> markdown.set(block, "")).toList());
    }

    public static Stream<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
    }

    private Stream<Prose.Block> set(Node block, String marker) {
        if (block instanceof ListBlock) {
            List<Node> items = children(block).toList();
            return IntStream.range(0, items.size())
                    .boxed()
                    .flatMap(item -> set(items.get(item), block instanceof OrderedList ? (item + 1) + "." : "•"));
        }
        if (block instanceof ListItem || block instanceof BlockQuote) {
            return children(block)
                    .flatMap(child -> set(child, child.getPrevious() == null || marker.isEmpty() ? marker : " "));
        }
        if (block instanceof TableBlock) {
            return Stream.of(new Prose.Table(children(block)
                    .flatMap(Markdown::children)
                    .map(row -> children(row)
                            .map(cell -> paragraph(cell, "", line(row)))
                            .toList())
                    .toList()));
        }
        if (block.getFirstChild() instanceof Image image
                && image.getNext() == null
                && link(image.getDestination()).orElse(null) instanceof Prose.Link.ToOpen picture) {
            return Stream.of(new Prose.Picture(picture.name(), words(image), line(block)));
        }
        return Stream.of(paragraph(block, marker, line(block)))
                .filter(paragraph -> !paragraph.phrases().isEmpty())
                .map(Prose.Block.class::cast);
    }

    /** Neighbours that are set alike become one phrase, so that braces and terms may run over the end of a line. */
    private Prose.Paragraph paragraph(Node block, String marker, int line) {
        boolean heading = block instanceof Heading && block.getSourceSpans().size() == 1;
        List<Prose.Phrase> phrases = phrases(
                        block, heading ? new Prose.Phrase("", Prose.Face.STRONG, Optional.empty()) : PLAIN)
                .toList();
        List<Prose.Phrase> joined = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < phrases.size(); i++) {
            text.append(phrases.get(i).text());
            if (i + 1 == phrases.size() || !phrases.get(i + 1).isSetLike(phrases.get(i))) {
                joined.add(phrases.get(i).withText(text.toString()));
                text.setLength(0);
            }
        }
        return new Prose.Paragraph(marker, List.copyOf(joined), line);
    }

    /** {@code around} has the face and the link of what the node lies in. */
    private Stream<Prose.Phrase> phrases(Node node, Prose.Phrase around) {
        Optional<String> code = Optional.ofNullable(
                node instanceof Code span
                        ? span.getLiteral()
                        : node instanceof FencedCodeBlock fenced
                                ? fenced.getLiteral()
                                : node instanceof IndentedCodeBlock indented ? indented.getLiteral() : null);
        Optional<String> text = Optional.ofNullable(
                node instanceof Text plain
                        ? plain.getLiteral()
                        : node instanceof HtmlInline tag
                                ? tag.getLiteral()
                                : node instanceof HtmlBlock tags
                                        ? tags.getLiteral()
                                        : node instanceof SoftLineBreak || node instanceof HardLineBreak ? " " : null);
        Prose.Phrase inner = new Prose.Phrase(
                "",
                node instanceof StrongEmphasis
                        ? Prose.Face.STRONG
                        : node instanceof Emphasis ? Prose.Face.EMPHASIS : around.face(),
                node instanceof Link link ? link(link.getDestination()) : around.link());
        return code.map(literal -> new Prose.Phrase(literal.stripTrailing(), Prose.Face.CODE, around.link()))
                .or(() -> text.map(literal -> around.withText(literal.startsWith("<!--") ? "" : literal)))
                .map(phrase -> phrase.text().isEmpty() ? Stream.<Prose.Phrase>empty() : Stream.of(phrase))
                .orElseGet(() -> children(node).flatMap(child -> phrases(child, inner)));
    }

    /** A web page; a file beside this one, if the name has a dot; or a bundled name. Any other scheme, or a path from a root, leads nowhere. */
    private Optional<Prose.Link> link(String destination) {
        if (destination.matches("(?i)https?://.+")) {
            return Optional.of(new Prose.Link.ToWeb(destination));
        }
        try {
            String name = URLDecoder.decode(destination.replace("+", "%2B").replaceFirst("#.*", ""), UTF_8);
            return name.matches("|[/\\\\].*|.*:.*")
                    ? Optional.empty()
                    : Optional.of(
                            new Prose.Link.ToOpen(name.contains(".") ? file.resolveSibling(name) : Path.of(name)));
        } catch (IllegalArgumentException e) {
            return Optional.empty(); // no file can have such a name
        }
    }
}
