package org.splitswap.ui.editor;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.splitswap.base.BadInputException;
import org.splitswap.base.RightToLeft;
import org.splitswap.ui.code.CodeEditor;
import org.splitswap.ui.code.Syntax;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Windows;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.ScenarioDraft;
import org.splitswap.ui.model.Workbench;

/** The scenario as text, in a window of its own, so that the run stays in view. */
public final class ScenarioEditor {

    private final Workbench workbench;
    private final ScenarioDraft draft;
    private final Stage stage = new Stage();
    private final Dialogs dialogs = new Dialogs(stage);
    private final CodeEditor code;
    private final Label verdict = Controls.styled(Controls.named("verdict", new Label()), "verdict");

    public ScenarioEditor(Window owner, Workbench workbench) {
        this.workbench = workbench;
        draft = new ScenarioDraft(workbench, ForkJoinPool.commonPool(), Platform::runLater);
        code = CodeEditor.editing("scenario-text", "The scenario", Syntax.yaml(), draft.text());
        code.onPause(draft::check);
        code.onKey("Esc", verdict::requestFocus);
        draft.problem().subscribe(this::show);
        verdict.setOnMouseClicked(event -> code.goToProblem());
        workbench.playback().onRun(run -> {
            if (stage.isShowing()) {
                draft.follow(run.scenario());
            }
        });

        HBox buttons = Controls.styled(new HBox(), "row");
        VBox root = Controls.styled(new VBox(), "editor");
        VBox.setVgrow(code, Priority.ALWAYS);
        stage.setScene(new Scene(root));
        root.getChildren()
                .addAll(
                        code, verdict,
                        buttons); // the editor styles its rows at once, and needs the root's colours for that
        owner.sceneProperty()
                .subscribe(scene -> Optional.ofNullable(scene)
                        .ifPresent(main ->
                                Bindings.bindContent(stage.getScene().getStylesheets(), main.getStylesheets())));
        root.styleProperty().bind(owner.getScene().getRoot().styleProperty());
        buttons.getChildren()
                .addAll(
                        Controls.styled(button("Run", "Shortcut+Enter", draft::run), Styles.ACCENT),
                        button("Save", "Shortcut+S", this::save),
                        button("Save as…", "Shortcut+Shift+S", () -> save(dialogs.scenarioTarget())),
                        Controls.spring(),
                        button("Close", "Shortcut+W", this::close));
        stage.initOwner(owner);
        stage.focusedProperty().subscribe(focused -> {
            if (focused) {
                attempt("Not reloaded", this::refresh);
            }
        });
        stage.titleProperty()
                .bind(Bindings.when(draft.unsaved())
                        .then("Scenario (not saved)")
                        .otherwise("Scenario"));
        Windows.size(stage, 820, 520, 480, 300);
        for (Window window : List.of(stage, owner)) {
            window.addEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, event -> {
                if (!close()) {
                    event.consume();
                }
            });
        }
    }

    public void open() {
        draft.follow(workbench.scenario());
        stage.show();
        stage.toFront();
        code.focus();
    }

    /** Closes the editor, unless the user would rather keep unsaved text. Says whether it closed. */
    private boolean close() {
        if (draft.unsaved().get()) {
            ButtonBar.ButtonData answer =
                    dialogs.askAboutUnsaved("Unsaved scenario", "The scenario's text has changes that are not saved.");
            if (answer == ButtonBar.ButtonData.OTHER) {
                draft.discard();
            } else if (answer == ButtonBar.ButtonData.YES) {
                save();
            }
        }
        if (!draft.unsaved().get()) {
            stage.hide();
        }
        return !stage.isShowing();
    }

    private void save() {
        save(draft.file().or(dialogs::scenarioTarget));
    }

    private void save(Optional<Path> file) {
        file.ifPresent(chosen -> attempt("Not saved", () -> saveTo(chosen)));
    }

    private void saveTo(Path file) {
        show(draft.problem().get()); // in place of any word of an earlier try
        if (!draft.hasChangedOnDisk(file)) {
            draft.saveAs(file);
        } else if (!refresh()) {
            switch (dialogs.askAboutConflict(file)) {
                case SAVE_AS -> save(dialogs.scenarioTarget());
                case OVERWRITE -> draft.overwrite(file);
                case RELOAD -> draft.reload();
                case CANCEL -> say("Not saved: another program has changed " + file.getFileName() + ".", true);
            }
        }
    }

    private boolean refresh() {
        boolean reloaded = draft.refresh();
        if (reloaded) {
            say("The file was changed by another program, and has been reloaded.", false);
        }
        return reloaded;
    }

    private void attempt(String otherwise, Runnable action) {
        try {
            action.run();
        } catch (BadInputException e) {
            say(otherwise + ": " + e.getMessage(), true);
        }
    }

    private void show(Optional<BadInputException> problem) {
        code.setProblem(problem);
        say(
                problem.map(fault -> (fault.line() > 0 ? "Line " + fault.line() + ": " : "") + fault.reason())
                        .orElse("No faults found."),
                problem.isPresent());
    }

    private void say(String words, boolean isError) {
        verdict.setText(RightToLeft.isolateIn(words));
        verdict.pseudoClassStateChanged(PseudoClass.getPseudoClass("error"), isError);
    }

    private Button button(String text, String keys, Runnable action) {
        Button button = new Button(text);
        button.setOnAction(event -> action.run());
        button.setTooltip(new Tooltip(KeyCombination.valueOf(keys).getDisplayText()));
        stage.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (KeyCombination.valueOf(keys).match(event)) {
                event.consume();
                button.fire();
            }
        });
        return button;
    }
}
