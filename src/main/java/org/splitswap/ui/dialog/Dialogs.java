package org.splitswap.ui.dialog;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.event.ActionEvent;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Phrases;
import org.splitswap.base.Resources;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.lesson.Glossary;
import org.splitswap.runtime.geo.read.AmbiguousFileException;
import org.splitswap.ui.AmbiguousFile;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.model.PoolEditor;

/** The window's dialogs. */
public final class Dialogs {
    private final Window owner;
    private @Nullable File folder;

    public Dialogs(Window owner) {
        this.owner = owner;
    }

    public Optional<List<Path>> filesToOpen() {
        FileChooser chooser = chooser(
                "Open",
                "Scenarios, host loops, kernels, lessons, exercises, saved runs, traces and map data",
                "*.yaml",
                "*.yml",
                "*.c",
                "*.cl",
                "*.md",
                "*.splitswap",
                "*.pickle",
                "*.pkl",
                "*.rep",
                "*.script",
                "*.mtrace",
                "*.log",
                "*.json",
                "*.gz",
                "*.csv",
                "*.tsv",
                "*.txt",
                "*.geojson");
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("All files", "*"));
        return Optional.ofNullable(chooser.showOpenMultipleDialog(owner))
                .filter(files -> !files.isEmpty())
                .map(files ->
                        files.stream().flatMap(file -> chosen(file).stream()).toList());
    }

    public Optional<Path> lessonFolder() {
        return folder("Open a folder of lessons");
    }

    public Optional<Path> folder(String title) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        return chosen(chooser.showDialog(owner));
    }

    public Optional<Path> fileToOpen(String title, String kind, String... patterns) {
        return chosen(chooser(title, kind, patterns).showOpenDialog(owner));
    }

    public Optional<Path> scenarioTarget() {
        return target("Save the scenario", "scenario", "Scenario", ".yaml", ".yml");
    }

    public Optional<Path> programToOpen(ProgramKind kind) {
        return chosen(chooser("Open a " + kind.noun, Phrases.capitalised(kind.noun), "*" + kind.ending)
                .showOpenDialog(owner));
    }

    public Optional<Path> programTarget(ProgramKind kind) {
        return target("Save the " + kind.noun, kind.shortNoun, Phrases.capitalised(kind.noun), kind.ending);
    }

    public void askForText(String title, String question, String old, Consumer<String> then) {
        TextField field = Controls.named("answer", new TextField(old));
        Dialog<ButtonType> dialog =
                dialog(title, new VBox(8, new Label(question), field), ButtonType.OK, ButtonType.CANCEL);
        dialog.setOnShown(event -> Platform.runLater(field::requestFocus));
        whenAccepted(dialog, () -> then.accept(field.getText()));
    }

    /** Asks which columns hold the coordinates, or which property is the name. */
    public void resolve(AmbiguousFile ambiguous) {
        List<String> candidates = ambiguous.cause().candidates();
        boolean coordinates = ambiguous.cause().choice() == AmbiguousFileException.Choice.COORDINATES;
        GridPane form = Controls.styled(new GridPane(), "form");
        form.add(
                Controls.styled(
                        new Label(RightToLeft.isolateIn(ambiguous.cause().question())), "problem"),
                0,
                0,
                2,
                1);
        List<ChoiceBox<String>> boxes = new ArrayList<>();
        for (String name : coordinates ? List.of("x or longitude", "y or latitude") : List.of("Name")) {
            ChoiceBox<String> box =
                    Controls.named("column-" + boxes.size(), new ChoiceBox<>(FXCollections.observableList(candidates)));
            box.getSelectionModel().select(boxes.size());
            boxes.add(box);
            form.addRow(boxes.size(), new Label(name), box);
        }
        if (!candidates.isEmpty()) {
            whenAccepted(dialog("Which is it?", form, ButtonType.OK, ButtonType.CANCEL), () -> {
                if (coordinates) {
                    ambiguous.chooseCoordinates(
                            boxes.get(0).getValue(), boxes.get(1).getValue());
                } else {
                    ambiguous.chooseName(boxes.get(0).getValue());
                }
            });
        }
    }

    private static void whenAccepted(Dialog<ButtonType> dialog, Runnable action) {
        dialog.setOnHidden(event -> {
            if (ButtonType.OK.equals(dialog.getResult())) {
                action.run();
            }
        });
        dialog.show();
    }

    /** YES to save, OTHER to discard, and anything else to go back. Discarding is not NO, which Esc would press. */
    public ButtonBar.ButtonData askAboutUnsaved(String title, String what) {
        return dialog(
                        title,
                        new Label(what),
                        new ButtonType("Save", ButtonBar.ButtonData.YES),
                        new ButtonType("Discard", ButtonBar.ButtonData.OTHER),
                        ButtonType.CANCEL)
                .showAndWait()
                .orElse(ButtonType.CANCEL)
                .getButtonData();
    }

    /** What to do with typing when the file has been changed elsewhere too. */
    public enum Conflict {
        SAVE_AS,
        OVERWRITE,
        RELOAD,
        CANCEL
    }

    /** Enter and Esc both choose an answer that loses neither text. */
    public Conflict askAboutConflict(Path file) {
        Map<ButtonType, Conflict> answers = new LinkedHashMap<>();
        answers.put(new ButtonType("Overwrite", ButtonBar.ButtonData.OTHER), Conflict.OVERWRITE);
        answers.put(new ButtonType("Reload", ButtonBar.ButtonData.OTHER), Conflict.RELOAD);
        answers.put(new ButtonType("Save as…", ButtonBar.ButtonData.YES), Conflict.SAVE_AS);
        answers.put(ButtonType.CANCEL, Conflict.CANCEL);
        Label question = new Label(
                RightToLeft.isolateIn(String.valueOf(file.getFileName())) + " has been changed by another program.\n"
                        + "Overwrite loses that change. Reload loses what you typed here.");
        return dialog("The file has changed", question, answers.keySet().toArray(ButtonType[]::new))
                .showAndWait()
                .map(answers::get)
                .orElse(Conflict.CANCEL);
    }

    public void newPool(PoolEditor editor) {
        NewPoolForm form = new NewPoolForm();
        Dialog<ButtonType> dialog = dialog("New pool", form, ButtonType.OK, ButtonType.CANCEL);
        dialog.getDialogPane().lookupButton(ButtonType.OK).addEventFilter(ActionEvent.ACTION, event -> {
            try {
                editor.newPool(form.fields());
            } catch (BadInputException e) {
                form.problem.setText(e.reason());
                event.consume();
            }
        });
        dialog.setOnShown(event -> Platform.runLater(form.size::requestFocus));
        dialog.show();
    }

    public void keys(List<Keymap.Binding> bindings) {
        List<Keymap.Binding> keyed =
                bindings.stream().filter(binding -> !binding.keys().isEmpty()).toList();
        int rows = (keyed.size() + 1) / 2;
        GridPane table = Controls.styled(new GridPane(), "form", "keys");
        for (int i = 0; i < keyed.size(); i++) {
            table.addRow(
                    i % rows,
                    Controls.styled(new Label(keyed.get(i).keysText()), Styles.TEXT_BOLD),
                    new Label(keyed.get(i).action().getText()));
        }
        table.add(
                new Label("1 to 9 answer a question. Zooming acts on the timeline, or on the pool under the pointer."),
                0,
                rows,
                4,
                1);
        dialog("Keys", scrolling(table), ButtonType.CLOSE).show();
    }

    public void glossary() {
        GridPane table = Controls.styled(new GridPane(), "form", "glossary");
        for (Glossary.Term term : Glossary.terms()) {
            table.addRow(
                    table.getRowCount(),
                    Controls.styled(new Label(term.spellings().get(0)), Styles.TEXT_BOLD),
                    Controls.styled(new Label(term.meaning()), "meaning"));
        }
        dialog("Glossary", scrolling(table), ButtonType.CLOSE).show();
    }

    private Node scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setMaxHeight(0.78 * owner.getHeight());
        pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return pane;
    }

    public void about() {
        dialog("About SplitSwap", new Label(Resources.text("/org/splitswap/ui/about.txt")), ButtonType.CLOSE)
                .show();
    }

    /** Asks where to save, and adds the first ending to a name that has none of them. */
    public Optional<Path> target(String title, String name, String kind, String... endings) {
        String extension = endings[0];
        FileChooser chooser = chooser(title, kind, "*" + extension);
        chooser.setInitialFileName(name + extension);
        return chosen(chooser.showSaveDialog(owner)).flatMap(file -> {
            if (Inputs.hasEnding(file, endings)) {
                return Optional.of(file);
            }
            // The chooser has only asked about the name without its extension.
            Path completed = Path.of(file + extension);
            return mayReplace(List.of(completed)) ? Optional.of(completed) : Optional.empty();
        });
    }

    /** Asks before files are replaced that the chooser knew nothing of. */
    public boolean mayReplace(List<Path> files) {
        List<Path> there = files.stream().filter(Files::exists).toList();
        return there.isEmpty()
                || confirm("Replace %s%s?"
                        .formatted(
                                there.get(0).getFileName(),
                                there.size() > 1 ? " and " + (there.size() - 1) + " more" : ""));
    }

    private boolean confirm(String question) {
        return dialog("SplitSwap", new Label(RightToLeft.isolateIn(question)), ButtonType.OK, ButtonType.CANCEL)
                .showAndWait()
                .equals(Optional.of(ButtonType.OK));
    }

    public Dialog<ButtonType> dialog(String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        dialog.getDialogPane().setStyle(owner.getScene().getRoot().getStyle());
        StackPane padded = new StackPane(content);
        StackPane.setMargin(content, new Insets(4, 18, 0, 18));
        dialog.getDialogPane().setContent(padded);
        padded.setMinSize(
                Region.USE_PREF_SIZE, Region.USE_PREF_SIZE); // some window managers open a dialog at its least size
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
