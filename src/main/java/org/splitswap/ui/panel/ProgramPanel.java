package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.application.Platform;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.RightToLeft;
import org.splitswap.runtime.pipeline.BundledLoops;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.ui.code.CodeEditor;
import org.splitswap.ui.code.DraftOffer;
import org.splitswap.ui.code.LineMark;
import org.splitswap.ui.code.LineStepper;
import org.splitswap.ui.code.LoopState;
import org.splitswap.ui.code.Syntax;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;

/** The host loop to write: the editor, what is wrong with the text or what its call does, and its variables once it has run. */
final class ProgramPanel extends Panel {
    private static final DateTimeFormatter WHEN =
            DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH).withZone(ZoneId.systemDefault());

    final CodeEditor editor;
    private final Models models;
    private final ProgramEditor loop;
    private final LineStepper stepper;
    private final LoopState state;
    private final Label verdict = Controls.styled(Controls.named("loop-verdict", new WrappingLabel()), "loop-verdict");
    private OptionalInt caret = OptionalInt.empty();
    private @Nullable Dialogs dialogs;

    /** {@code leave} takes the focus, so that single keys are the window's again. */
    ProgramPanel(
            Models models, LineStepper stepper, DoubleExpression scale, BooleanProperty callsWanted, Runnable leave) {
        super("loop", "Host loop");
        this.models = models;
        this.stepper = stepper;
        loop = models.loop();
        state = new LoopState("loop-state", stepper);
        editor = CodeEditor.editing("loop-text", "The host loop", Syntax.hostLoop(), loop.text());
        editor.setTakesBreakpoints(true);
        editor.onGutterClicked(line -> stepper.toggle(loop.text().get(), line));
        editor.onKey("Esc", leave);
        editor.onKey("F5", loop::run);
        editor.onKey("Shortcut+S", this::save);
        editor.onCaret(position -> {
            caret = position;
            judge();
        });
        editor.onPause(loop::check);
        verdict.setMnemonicParsing(false);
        verdict.setMaxWidth(Double.MAX_VALUE);
        verdict.setOnMouseClicked(event -> editor.goToProblem());

        status.getStyleClass().add("hint");
        header.getChildren().addAll(buttons(callsWanted));
        // The two are never wanted together, and have the same height, so the text does not jump.
        VBox body = new VBox(editor, verdict, state);
        body.styleProperty().bind(scale.map(factor -> Theme.fontSize(factor.doubleValue())));
        body.setMinHeight(0);
        VBox.setVgrow(editor, Priority.ALWAYS);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(new DraftOffer(loop), body);

        loop.problem().subscribe(problem -> {
            editor.setProblem(problem);
            judge();
        });
        loop.edited().subscribe(edited -> {
            mark();
            judge();
        });
        stepper.breakpoints().subscribe(this::mark);
        models.playback().onPicture(viewpoint -> follow());
        sceneProperty().subscribe(() -> Platform.runLater(this::follow));
    }

    void toggleBreakpointAtCaret() {
        stepper.toggle(loop.text().get(), editor.caretLine());
    }

    private List<Control> buttons(BooleanProperty callsWanted) {
        Button run = Controls.styled(
                Controls.named("run-loop", new Button("Run", new FontIcon(Feather.PLAY))), Styles.ACCENT);
        run.setTooltip(
                new Tooltip("Run this text, with the last run beside it  (" + Keymap.spelt("Shortcut+Enter") + ")"));
        run.setOnAction(event -> loop.run());
        ToggleButton calls = Controls.named("calls-toggle", new ToggleButton("Calls"));
        calls.setTooltip(new Tooltip("What a host loop can call"));
        calls.selectedProperty().bindBidirectional(callsWanted);
        MenuButton more = Controls.named("loop-menu", new MenuButton("More"));
        more.setOnShowing(event -> more.getItems().setAll(menu()));
        Button done = Controls.named("done-writing", new Button("Close"));
        done.setTooltip(new Tooltip("Go back to the usual views. What you typed is kept."));
        done.setOnAction(event -> models.display().write(false));
        List<Control> buttons = List.of(
                run,
                Controls.named(
                        "to-last-breakpoint",
                        Controls.iconButton(Feather.REWIND, "Back to a breakpoint  (Shift+F8)", stepper::backwards)),
                Controls.named(
                        "to-next-breakpoint",
                        Controls.iconButton(Feather.FAST_FORWARD, "On to a breakpoint  (F8)", stepper::forwards)),
                calls,
                more,
                Controls.named(
                        "loop-settings",
                        Controls.iconButton(
                                Feather.SLIDERS,
                                "Show or hide the settings  (" + Keymap.spelt("Shortcut+Comma") + ")",
                                models.display()::toggleSidebar)),
                done);
        buttons.forEach(button -> button.setMinWidth(USE_PREF_SIZE));
        // These have keys of their own. A click on one must leave the caret in the text, or the next letter would be a
        // command.
        buttons.stream()
                .takeWhile(button -> !button.equals(calls))
                .forEach(button -> button.setFocusTraversable(false));
        calls.setOnAction(event -> editor.focus());
        more.setOnHidden(event -> editor.focus());
        return buttons;
    }

    private List<MenuItem> menu() {
        loop.keep();
        Menu drafts = new Menu("Loops that you typed");
        loop.drafts()
                .forEach(draft -> drafts.getItems()
                        .add(Controls.item(
                                "%s · %s · %s"
                                        .formatted(
                                                draft.title(),
                                                Counts.of(draft.text().lines().count(), "line"),
                                                WHEN.format(draft.typed())),
                                () -> loop.replaceText(draft.text()))));
        Menu bundled = new Menu("Start from a bundled loop");
        BundledLoops.names()
                .forEach(name -> bundled.getItems()
                        .add(Controls.item(name, () -> loop.replaceText(new LoopSource.Bundled(name).text()))));
        return List.of(
                Controls.item(
                        "Open a .c file…",
                        () -> attempt(() -> dialogs().loopToOpen().ifPresent(loop::open))),
                Controls.item("Save as a .c file…", this::save),
                new SeparatorMenuItem(),
                onlyIf(!drafts.getItems().isEmpty(), drafts),
                bundled,
                new SeparatorMenuItem(),
                onlyIf(loop.edited().get(), Controls.item("Back to the text that ran", loop::revert)),
                onlyIf(
                        models.workbench().scenario().program().isPresent(),
                        Controls.item("Back to the loop that the settings choose", loop::useSettingsLoop)),
                onlyIf(
                        !stepper.breakpoints().get().lines().isEmpty(),
                        Controls.item("Remove all breakpoints", stepper::clear)));
    }

    private static MenuItem onlyIf(boolean possible, MenuItem item) {
        item.setDisable(!possible);
        return item;
    }

    private void save() {
        attempt(() -> dialogs().loopTarget().ifPresent(file -> {
            loop.saveAs(file);
            models.workbench().notices().tell("Saved " + file);
        }));
    }

    /** The same each time, so that it remembers the folder. */
    private Dialogs dialogs() {
        if (dialogs == null) {
            dialogs = new Dialogs(getScene().getWindow());
        }
        return dialogs;
    }

    private void attempt(Runnable action) {
        try {
            action.run();
        } catch (BadInputException e) {
            models.workbench().notices().complain(e);
        }
    }

    private void follow() {
        mark();
        picture().ifPresent(viewpoint -> LoopState.reveal(viewpoint, editor));
    }

    private void mark() {
        picture()
                .ifPresentOrElse(
                        viewpoint -> state.show(viewpoint, editor),
                        () -> editor.mark(Map.of(
                                LineMark.BREAKPOINT, stepper.breakpoints().get().lines())));
    }

    /** The picture on screen, if this is the text that it is of. */
    private Optional<Viewpoint> picture() {
        Playback playback = models.playback();
        return playback.viewpoint()
                .get()
                .filter(shown -> getScene() != null
                        && !loop.edited().get()
                        && playback.run()
                                .filter(run -> run.trace().equals(shown.run().trace()))
                                .isPresent());
    }

    /** In place of the variables while there are none for this text: its mistake, or else the help for the call at the caret. */
    private void judge() {
        Optional<BadInputException> problem = loop.problem().get();
        Controls.show(verdict, problem.isPresent() || loop.edited().get());
        Controls.show(state, !verdict.isVisible());
        status.setText(caret.isPresent() ? "Esc stops typing" : "");
        verdict.pseudoClassStateChanged(PseudoClass.getPseudoClass("error"), problem.isPresent());
        verdict.setText(RightToLeft.isolateIn(problem.map(
                        mistake -> (mistake.line() > 0 ? "Line " + mistake.line() + ": " : "") + mistake.reason())
                .or(() -> caret.isEmpty()
                        ? Optional.empty()
                        : Syntax.hostLoop()
                                .callAround(loop.text().get(), caret.getAsInt())
                                .map(Syntax::help))
                .orElse("The run on screen is of another text, so no line is lit. " + Keymap.spelt("Shortcut+Enter")
                        + " runs this one.")));
    }
}
