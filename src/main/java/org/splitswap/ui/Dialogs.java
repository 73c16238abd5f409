package org.splitswap.ui;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.StackPane;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Resources;
import org.splitswap.export.PictureFormat;
import org.splitswap.ui.model.PoolEditor;

/** The window's dialogs. */
final class Dialogs {
    private final Window owner;
    private @Nullable File folder;

    Dialogs(Window owner) {
        this.owner = owner;
    }

    Optional<Path> scenarioFile() {
        return chosen(chooser("Open a scenario", "Scenarios", "*.yaml", "*.yml").showOpenDialog(owner));
    }

    Optional<Path> pictureFile(String name, PictureFormat format) {
        return target("Export the " + name, name, format + " picture", "." + Keywords.of(format), "png|svg");
    }

    Optional<Path> scenarioTarget() {
        return target("Save the scenario", "scenario", "Scenario", ".yaml", "yaml|yml");
    }

    /** YES to save, OTHER to discard, and anything else to go back. Discarding is not NO, which Esc would press. */
    ButtonBar.ButtonData askAboutUnsaved() {
        return dialog(
                        "Unsaved scenario",
                        new Label("The scenario's text has changes that are not saved."),
                        new ButtonType("Save", ButtonBar.ButtonData.YES),
                        new ButtonType("Discard", ButtonBar.ButtonData.OTHER),
                        ButtonType.CANCEL)
                .showAndWait()
                .orElse(ButtonType.CANCEL)
                .getButtonData();
    }

    void newPool(PoolEditor editor) {
        TextField size = Controls.named("pool-size", new TextField("1M"));
        TextField minBlock = Controls.named("pool-min-block", new TextField("64K"));
        Label problem = Controls.styled(new Label(), Styles.DANGER, "problem");
        GridPane form = Controls.styled(new GridPane(), "form");
        form.addRow(0, new Label("Pool size"), size);
        form.addRow(1, new Label("Minimum block"), minBlock);
        form.add(problem, 0, 2, 2, 1);
        Dialog<ButtonType> dialog = dialog("New pool", form, ButtonType.OK, ButtonType.CANCEL);
        dialog.getDialogPane().lookupButton(ButtonType.OK).addEventFilter(ActionEvent.ACTION, event -> {
            try {
                editor.newPool(size.getText(), minBlock.getText());
            } catch (BadInputException e) {
                problem.setText(e.reason());
                event.consume();
            }
        });
        dialog.setOnShown(event -> Platform.runLater(size::requestFocus));
        dialog.show();
    }

    void keys(List<Commands.Binding> bindings) {
        List<Commands.Binding> keyed =
                bindings.stream().filter(binding -> !binding.keys().isEmpty()).toList();
        int rows = (keyed.size() + 1) / 2;
        GridPane table = Controls.styled(new GridPane(), "form");
        for (int i = 0; i < keyed.size(); i++) {
            table.addRow(
                    i % rows,
                    Controls.styled(new Label(keyed.get(i).keysText()), Styles.TEXT_BOLD),
                    new Label(keyed.get(i).action().getText()));
        }
        table.add(
                new Label("Zooming acts on the timeline, or on the pool while the pointer is over it."), 0, rows, 4, 1);
        dialog("Keys", table, ButtonType.CLOSE).show();
    }

    void about() {
        dialog("About SplitSwap", new Label(Resources.text("/org/splitswap/ui/about.txt")), ButtonType.CLOSE)
                .show();
    }

    /** Asks where to save, and adds {@code extension} to a name that has none of the {@code accepted} ones. */
    private Optional<Path> target(String title, String name, String kind, String extension, String accepted) {
        FileChooser chooser = chooser(title, kind, "*" + extension);
        chooser.setInitialFileName(name + extension);
        return chosen(chooser.showSaveDialog(owner)).flatMap(file -> {
            if (file.toString().matches("(?i).*\\.(" + accepted + ")")) {
                return Optional.of(file);
            }
            // The chooser has only asked about the name without its extension.
            Path completed = Path.of(file + extension);
            return !Files.exists(completed) || confirm("Replace " + completed.getFileName() + "?")
                    ? Optional.of(completed)
                    : Optional.empty();
        });
    }

    private boolean confirm(String question) {
        return dialog("SplitSwap", new Label(question), ButtonType.OK, ButtonType.CANCEL)
                .showAndWait()
                .equals(Optional.of(ButtonType.OK));
    }

    private Dialog<ButtonType> dialog(String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        StackPane padded = new StackPane(content);
        StackPane.setMargin(content, new Insets(4, 18, 0, 18));
        dialog.getDialogPane().setContent(padded);
        dialog.getDialogPane().getButtonTypes().addAll(buttons);
        return dialog;
    }

    private FileChooser chooser(String title, String kind, String... patterns) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(kind, patterns));
        if (folder != null && folder.isDirectory()) {
            chooser.setInitialDirectory(folder);
        }
        return chooser;
    }

    private Optional<Path> chosen(@Nullable File file) {
        folder = file == null ? folder : file.getParentFile();
        return Optional.ofNullable(file).map(File::toPath);
    }
}
