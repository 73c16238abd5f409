package org.splitswap.ui.homework;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.splitswap.show.export.Handouts;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.ui.control.Controls;

/** The fields of one of the dialogs, and the work that they describe. */
abstract class Form extends GridPane {
    /** What would come of the fields: a page or a table, and a sentence on it. */
    record Preview(Optional<Pixels> page, List<List<String>> table, String remark) {
        static Preview of(Handout sheet, int widthPixels, String remark) {
            return new Preview(Optional.of(Handouts.pages(sheet).get(0).pixels(widthPixels)), List.of(), remark);
        }
    }

    /** Work that writes files and says what it wrote, and the files that a user should be asked about if they exist. */
    record Order(List<Path> replaces, Job.Work<String> work) {}

    private Runnable onChange = () -> {};

    Form() {
        getStyleClass().addAll("form", "homework-form");
        ColumnConstraints labels = new ColumnConstraints();
        labels.setMinWidth(USE_PREF_SIZE);
        ColumnConstraints fields = new ColumnConstraints();
        fields.setHgrow(Priority.ALWAYS);
        getColumnConstraints().addAll(labels, fields);
    }

    abstract Job.Work<Preview> preview(int widthPixels);

    /** Refuses fields that are not filled in. */
    abstract Order order();

    final void onChange(Runnable action) {
        onChange = action;
    }

    /** Adds a row, whose changes renew the preview. */
    final void row(String name, Region field, ObservableValue<?> value) {
        row(name, field);
        value.subscribe(() -> onChange.run());
    }

    /** Adds a row that has no bearing on the preview. */
    final void row(String name, Region field) {
        Label label = new Label(name);
        label.setLabelFor(field);
        label.visibleProperty().bind(field.visibleProperty());
        label.managedProperty().bind(field.managedProperty());
        field.setMaxWidth(Double.MAX_VALUE);
        addRow(getRowCount(), label, field);
    }

    /** Adds a line of help under the last field. */
    final void hint(String words) {
        Label hint = Controls.styled(new Label(words), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        hint.setWrapText(true);
        hint.setMinHeight(USE_PREF_SIZE);
        add(hint, 1, getRowCount());
    }
}
