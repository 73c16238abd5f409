package org.splitswap.ui.control;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.lesson.Glossary;
import org.splitswap.course.lesson.Prose;

/** Sets prose. The first use of each glossary term is underlined, and explains itself on hover or focus. */
public final class ProseView {
    /** Sharp in the widest panel, and a bound on the memory that a photograph takes. */
    private static final double PICTURE_PIXELS = 1600;

    private final Set<Glossary.Term> seen = new HashSet<>();
    private final Consumer<Prose.Link> follow;

    public ProseView(Consumer<Prose.Link> follow) {
        this.follow = follow;
    }

    public List<Node> of(Prose prose) {
        return prose.blocks().stream().map(this::block).toList();
    }

    /** A number stays on the line of its unit, "page 2 of 7" on one line, and a right-to-left name in one piece. */
    public static String unbroken(String words) {
        return RightToLeft.isolateIn(words)
                .replaceAll("(?<=\\d) (?=([nµm]?s|B|of \\d+)\\b)|(?<=page|\\d of) (?=\\d)", "\u00a0");
    }

    /** Has a label explain the glossary's terms in whatever it says when it is pointed at, unless it has a tip of its own. */
    public static void explainTerms(Label label) {
        Tooltip tip = Controls.tooltip("");
        label.addEventFilter(MouseEvent.MOUSE_ENTERED, event -> {
            String terms = Glossary.cut(label.getText(), new HashSet<>()).stream()
                    .flatMap(piece -> piece.term().stream())
                    .map(Glossary.Term::words)
                    .collect(Collectors.joining("\n\n"));
            tip.setText(terms);
            if (label.getTooltip() == null || label.getTooltip().equals(tip)) {
                label.setTooltip(terms.isEmpty() ? null : tip);
            }
        });
    }

    private Node block(Prose.Block block) {
        if (block instanceof Prose.Table table) {
            return table(table);
        }
        if (block instanceof Prose.Picture picture) {
            return picture(picture);
        }
        Prose.Paragraph paragraph = (Prose.Paragraph) block;
        TextFlow flow = flow(paragraph);
        if (paragraph.marker().isEmpty()) {
            return paragraph.isCode() ? Controls.styled(flow, "code-block") : flow;
        }
        HBox.setHgrow(flow, Priority.ALWAYS);
        return new HBox(Controls.styled(new Label(paragraph.marker()), "marker"), flow);
    }

    private TextFlow flow(Prose.Paragraph paragraph) {
        TextFlow flow = Controls.styled(new TextFlow(), "prose");
        paragraph.phrases().forEach(phrase -> flow.getChildren().addAll(phrase(phrase)));
        return flow;
    }

    /** The columns share the width by the square root of their longest text, which keeps a short one whole beside a long one. */
    private Node table(Prose.Table table) {
        GridPane grid = new GridPane();
        double[] needs = new double[table.rows().get(0).size()];
        for (int row = 0; row < table.rows().size(); row++) {
            for (int column = 0; column < needs.length; column++) {
                Prose.Paragraph cell = table.rows().get(row).get(column);
                grid.add(Controls.styled(flow(cell), row == 0 ? "table-heading" : "table-entry"), column, row);
                needs[column] =
                        Math.max(needs[column], Math.sqrt(1.0 + cell.plain().length()));
            }
        }
        for (double need : needs) {
            ColumnConstraints share = new ColumnConstraints();
            share.setPercentWidth(100 * need / Arrays.stream(needs).sum());
            grid.getColumnConstraints().add(share);
        }
        return grid;
    }

    private static Node picture(Prose.Picture picture) {
        Image image = new Image(picture.url(), PICTURE_PIXELS, PICTURE_PIXELS, true, true);
        if (image.isError()) {
            return Controls.styled(
                    new TextFlow(new Text("%s (The %s.)"
                            .formatted(picture.words(), picture.whyMissing())
                            .strip())),
                    "prose");
        }
        ImageView view = new ImageView(image);
        view.setPreserveRatio(true);
        view.setAccessibleText(picture.words());
        StackPane frame = Controls.styled(new StackPane(view), "prose-picture");
        frame.setMinWidth(0);
        frame.setPrefWidth(1);
        view.fitWidthProperty().bind(Bindings.max(1, frame.widthProperty()));
        return frame;
    }

    private List<Text> phrase(Prose.Phrase phrase) {
        String words = unbroken(phrase.text());
        List<Glossary.Piece> pieces =
                phrase.face() == Prose.Face.CODE || phrase.link().isPresent()
                        ? List.of(new Glossary.Piece(words, Optional.empty()))
                        : Glossary.cut(words, seen);
        return pieces.stream()
                .map(piece -> {
                    Text text = Controls.styled(new Text(piece.text()), "face-" + Keywords.of(phrase.face()));
                    piece.term().ifPresent(term -> Controls.explain(Controls.styled(text, "term"), term.words()));
                    phrase.link().ifPresent(link -> makeLink(text, link));
                    return text;
                })
                .toList();
    }

    private void makeLink(Text text, Prose.Link link) {
        Controls.explain(
                Controls.styled(text, "link"),
                link instanceof Prose.Link.ToWeb page ? page.address() : "Opens " + ((Prose.Link.ToOpen) link).name());
        text.setAccessibleRole(AccessibleRole.HYPERLINK);
        text.setOnMouseClicked(event -> follow.accept(link));
        text.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                follow.accept(link);
            }
        });
    }
}
