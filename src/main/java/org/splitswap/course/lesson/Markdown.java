package org.splitswap.course.lesson;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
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

/** Markdown as {@link Prose}. HTML stays text, and of a link or a picture only its words are kept. */
public final class Markdown {
    private static final Parser PARSER =
            Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();

    private Markdown() {}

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
        return phrases(node, Prose.Face.PLAIN).map(Prose.Phrase::text).collect(Collectors.joining());
    }

    public static List<Prose.Paragraph> paragraphs(Node block) {
        return paragraphs(block, "").toList();
    }

    private static Stream<Prose.Paragraph> paragraphs(Node block, String marker) {
        if (block instanceof ListBlock) {
            List<Node> items = children(block).toList();
            return IntStream.range(0, items.size())
                    .boxed()
                    .flatMap(
                            item -> paragraphs(items.get(item), block instanceof OrderedList ? (item + 1) + "." : "•"));
        }
        if (block instanceof ListItem || block instanceof BlockQuote) {
            return children(block)
                    .flatMap(
                            child -> paragraphs(child, child.getPrevious() == null || marker.isEmpty() ? marker : " "));
        }
        List<Prose.Phrase> phrases = phrases(
                        block,
                        block instanceof Heading && block.getSourceSpans().size() == 1
                                ? Prose.Face.STRONG
                                : Prose.Face.PLAIN)
                .toList();
        return phrases.isEmpty()
                ? Stream.empty()
                : Stream.of(new Prose.Paragraph(marker, joined(phrases), line(block)));
    }

    /** Neighbours in one face become one phrase, so that braces and terms may run over the end of a line. */
    private static List<Prose.Phrase> joined(List<Prose.Phrase> phrases) {
        List<Prose.Phrase> joined = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < phrases.size(); i++) {
            text.append(phrases.get(i).text());
            if (i + 1 == phrases.size()
                    || phrases.get(i + 1).face() != phrases.get(i).face()) {
                joined.add(new Prose.Phrase(text.toString(), phrases.get(i).face()));
                text.setLength(0);
            }
        }
        return joined;
    }

    private static Stream<Prose.Phrase> phrases(Node node, Prose.Face face) {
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
        Prose.Face inner = node instanceof StrongEmphasis
                ? Prose.Face.STRONG
                : node instanceof Emphasis ? Prose.Face.EMPHASIS : face;
        return code.map(literal -> new Prose.Phrase(literal.stripTrailing(), Prose.Face.CODE))
                .or(() -> text.map(literal -> new Prose.Phrase(literal.startsWith("<!--") ? "" : literal, face)))
                .map(phrase -> phrase.text().isEmpty() ? Stream.<Prose.Phrase>empty() : Stream.of(phrase))
                .orElseGet(() -> children(node).flatMap(child -> phrases(child, inner)));
    }

    public static Stream<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
    }
}
