package org.splitswap.ui.control;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.lesson.Glossary;
import org.splitswap.course.lesson.Prose;

/** Sets prose. The first use of each glossary term is underlined, and explains itself on hover. */
public final class ProseView {
    private final Set<Glossary.Term> seen = new HashSet<>();

    public List<Node> of(Prose prose) {
        return prose.paragraphs().stream().map(this::paragraph).toList();
    }

    private Node paragraph(Prose.Paragraph paragraph) {
        TextFlow flow = Controls.styled(new TextFlow(), "prose");
        paragraph.phrases().forEach(phrase -> flow.getChildren().addAll(phrase(phrase)));
        if (paragraph.marker().isEmpty()) {
            return flow;
        }
        HBox.setHgrow(flow, Priority.ALWAYS);
        return new HBox(Controls.styled(new Label(paragraph.marker()), "marker"), flow);
    }

    private List<Text> phrase(Prose.Phrase phrase) {
        String words = unbroken(phrase.text());
        List<Glossary.Piece> pieces = phrase.face() == Prose.Face.CODE
                ? List.of(new Glossary.Piece(words, Optional.empty()))
                : Glossary.cut(words, seen);
        return pieces.stream()
                .map(piece -> {
                    Text text = Controls.styled(new Text(piece.text()), "face-" + Keywords.of(phrase.face()));
                    piece.term().ifPresent(term -> {
                        Tooltip.install(Controls.styled(text, "term"), Controls.tooltip(term.words()));
                        text.setAccessibleHelp(term.words());
                    });
                    return text;
                })
                .toList();
    }

    /** A number stays on the line of its unit, "page 2 of 7" on one line, and a right-to-left name in one piece. */
    public static String unbroken(String words) {
        return RightToLeft.isolateIn(words)
                .replaceAll("(?<=\\d) (?=([nµm]?s|B|of \\d+)\\b)|(?<=page|\\d of) (?=\\d)", "\u00a0");
    }
}
