package org.splitswap.ui.homework;

import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.control.ChoiceBox;
import org.splitswap.course.homework.marking.Roster;

/** The choice of a table's id column, among the headings of the file that a field names. */
final class IdChoice extends ChoiceBox<String> {
    private static final String FIND = "Found automatically";

    private final Job reading = new Job();

    IdChoice(PathField table) {
        setId("homework-id");
        table.text.textProperty().subscribe(typed -> {
            getItems().setAll(FIND);
            getSelectionModel().selectFirst();
            // Why a file cannot be read is for the preview to say.
            reading.start(
                    (progress, notes) -> Roster.headings(Path.of(PathField.unquoted(typed))),
                    outcome -> outcome.result().ifPresent(getItems()::addAll));
        });
    }

    Optional<String> column() {
        return getSelectionModel().getSelectedIndex() > 0 ? Optional.of(getValue()) : Optional.empty();
    }
}
