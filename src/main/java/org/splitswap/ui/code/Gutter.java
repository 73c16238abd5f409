package org.splitswap.ui.code;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import org.splitswap.base.Keywords;
import org.splitswap.show.code.Listing;
import org.splitswap.ui.control.Controls;

/** What stands to the left of a row: any note, a breakpoint, the line's number, a diff's sign, and the sign of its first mark. */
final class Gutter extends HBox {
    /** What the editor says about one of its rows. */
    record Row(int line, Listing.Change change, Set<LineMark> marks, int digits, boolean inDiff, LineNote note) {
        /** The style classes that colour it. */
        List<String> styles() {
            return Stream.concat(
                            change == Listing.Change.NONE ? Stream.empty() : Stream.of(Keywords.of(change)),
                            marks.stream().sorted().map(mark -> Keywords.of(mark) + "-line"))
                    .toList();
        }
    }

    private final Text number = Controls.styled(new Text(), "line-number");
    private final Text note = Controls.styled(new Text(), "line-note");
    private final Region sign = new Region();
    private final ObjectProperty<Row> row = new SimpleObjectProperty<>();

    Gutter(ObservableValue<Row> source) {

        // Beside the first row of a line that wraps.
        getChildren()
                .add(new HBox(note, new StackPane(Controls.styled(new Region(), "dot")), number, new StackPane(sign)));

        row.bind(source);
        row.subscribe(this::show);
        // Most notes are never pointed at, and a tooltip is costly to make.
        note.setPickOnBounds(true);
        note.setOnMouseEntered(event -> {
            String help = row.get().note().help();
            Tooltip.uninstall(note, null);
            if (!help.isEmpty()) {
                Tooltip.install(note, Controls.tooltip(help));
            }
        });
    }

    int line() {
        return row.get().line();
    }

    private void show(Row now) {
        String digits = now.line() == 0 ? "" : Integer.toString(now.line());
        number.setText(" ".repeat(Math.max(0, now.digits() - digits.length()))
                + digits
                + switch (now.change()) {
                    case NONE -> now.inDiff() ? " " : "";
                    case REMOVED -> "−";
                    case ADDED -> "+";
                });
        note.setText(now.note().text());
        note.setAccessibleHelp(now.note().help());
        getStyleClass().setAll(now.styles());
        getStyleClass().add("gutter");
        sign.getStyleClass()
                .setAll(now.marks().stream()
                        .filter(mark -> mark != LineMark.BREAKPOINT)
                        .sorted()
                        .limit(1)
                        .map(mark -> Keywords.of(mark) + "-sign")
                        .toList());
        sign.getStyleClass().add("sign");
        setAccessibleText(now.marks().stream()
                .sorted()
                .map(mark -> "Line " + now.line() + " " + mark.words + ".")
                .collect(Collectors.joining(" ")));
    }
}
