package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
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
import org.splitswap.base.Phrases;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.code.CodeEditor;
import org.splitswap.ui.code.DraftOffer;
import org.splitswap.ui.code.LineMark;
import org.splitswap.ui.code.LineStepper;
import org.splitswap.ui.code.LoopState;
import org.splitswap.ui.code.Syntax;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;
import org.splitswap.ui.warp.KernelMarks;

/** A program to write: the editor, what is wrong with the text or what its call does, and its state once it has run. */
final class ProgramPanel extends Panel {
    private static final DateTimeFormatter WHEN =
            DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH).withZone(ZoneId.systemDefault());

    final CodeEditor editor;
    private final Models models;
    private final ProgramEditor program;
    private final LineStepper stepper;
    private final LoopState state;
    private final ProgramKind kind;
    private final Syntax syntax;
    private final DoubleExpression scale;
    private final Label verdict = Controls.styled(new WrappingLabel(), "loop-verdict");
    private OptionalInt caret = OptionalInt.empty();
    private @Nullable Dialogs dialogs;

    /** {@code leave} takes the focus, so that single keys are the window's again. */
    ProgramPanel(
            Models models,
            ProgramKind kind,
            LineStepper stepper,
            DoubleExpression scale,
            BooleanProperty callsWanted,
            Runnable leave) {
        super(kind == ProgramKind.KERNEL ? "kernel-editor" : "loop", Phrases.capitalised(kind.noun));
        this.models = models;
        this.kind = kind;
        this.stepper = stepper;

        getStyleClass().add("program-panel");
        program = models.program(kind);
        this.scale = scale;
        DoubleExpression textScale = kind == ProgramKind.KERNEL
                ? Bindings.createDoubleBinding(
                        () -> KernelMarks.scaleFor(program.textOfRun().get(), innerWidth(), scale.get()),
                        program.textOfRun(),
                        widthProperty(),
                        scale)
                : scale;
        syntax = kind == ProgramKind.KERNEL ? Syntax.kernel() : Syntax.hostLoop();
        state = new LoopState(kind.shortNoun + "-state", stepper);
        verdict.setId(kind.shortNoun + "-verdict");
        editor = CodeEditor.editing(kind.shortNoun + "-text", "The " + kind.noun, syntax, program.text());

        editor.onGutterClicked(line -> stepper.toggle(program.text().get(), line));
        editor.onKey("Esc", leave);
        editor.onKey("F5", program::run);
        editor.onKey("Shortcut+S", this::save);
        editor.onCaret(position -> {
            caret = position;
            judge();
        });
        editor.onPause(program::check);
        verdict.setMnemonicParsing(false);
        verdict.setMaxWidth(Double.MAX_VALUE);
        verdict.setOnMouseClicked(event -> editor.goToProblem());

        status.getStyleClass().add("hint");
        header.getChildren().addAll(buttons(callsWanted));
        // The two are never wanted together, and have the same height, so the text does not jump.
        VBox body = new VBox(editor, verdict, state);
        body.styleProperty().bind(textScale.map(factor -> Theme.fontSize(factor.doubleValue())));
        body.setMinHeight(0);
        VBox.setVgrow(editor, Priority.ALWAYS);
        VBox.setVgrow(body, Priority.ALWAYS);
        getChildren().addAll(new DraftOffer(program), body);

        program.problem().subscribe(problem -> {
            editor.setProblem(problem);
            judge();
        });
        program.edited().subscribe(edited -> mark());
        stepper.breakpoints().subscribe(this::mark);
        models.playback().onPicture(viewpoint -> follow());
        Stream.of(sceneProperty(), editor.widthProperty(), editor.heightProperty())
                .forEach(cause -> cause.subscribe(() -> Platform.runLater(this::follow)));
    }

    void toggleBreakpointAtCaret() {
        stepper.toggle(program.text().get(), editor.caretLine());
    }

    private List<Control> buttons(BooleanProperty callsWanted) {
        Button run = Controls.styled(
                Controls.named("run-" + kind.shortNoun, new Button("Run", new FontIcon(Feather.PLAY))), Styles.ACCENT);
        run.setTooltip(new Tooltip(
                "Run this text, and compare it with the last run  (" + Keymap.spelt("Shortcut+Enter") + ")"));
        run.setOnAction(event -> program.run());
        ToggleButton calls = Controls.named("calls-toggle", new ToggleButton("Calls"));
        calls.setTooltip(new Tooltip("What a host loop can call"));
        calls.selectedProperty().bindBidirectional(callsWanted);
        Controls.show(calls, !syntax.calls().isEmpty());
        MenuButton more = Controls.named(kind.shortNoun + "-menu", new MenuButton("More"));
        more.setOnShowing(event -> more.getItems().setAll(menu()));
        Button done = Controls.named("done-writing", new Button("Close"));
        done.setTooltip(new Tooltip("Go back to the usual views. What you typed is kept."));
        done.setOnAction(event -> models.display().write(false));
        Button widen = Controls.named(
                "widen-editor",
                Controls.iconButton(Feather.EDIT_2, "Give the editor half of the window  (I)", program::edit));
        Button settings = Controls.named(
                "loop-settings",
                Controls.iconButton(
                        Feather.SLIDERS,
                        "Show or hide the settings  (" + Keymap.spelt("Shortcut+Comma") + ")",
                        models.display()::toggleSidebar));
        // A launch has its editor on screen in the usual layout too.
        models.display().writing().subscribe(writing -> {
            Controls.show(widen, !writing);
            Stream.of(settings, done).forEach(button -> Controls.show(button, writing));
        });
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
                widen,
                settings,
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
        program.keep();
        Menu drafts = new Menu(Phrases.capitalised(kind.shortNoun) + "s that you typed");
        program.drafts()
                .forEach(draft -> drafts.getItems()
                        .add(Controls.item(
                                "%s · %s · %s"
                                        .formatted(
                                                draft.title(),
                                                Counts.of(draft.text().lines().count(), "line"),
                                                WHEN.format(draft.typed())),
                                () -> program.replaceText(draft.text()))));
        Menu bundled = new Menu("Start from a bundled " + kind.shortNoun);
        kind.bundled(models.workbench().scenario())
                .forEach((name, text) -> bundled.getItems().add(Controls.item(name, () -> program.replaceText(text))));
        List<MenuItem> items = new ArrayList<>(List.of(
                Controls.item(
                        "Open a " + kind.ending + " file…",
                        () -> attempt(() -> dialogs().programToOpen(kind).ifPresent(program::open))),
                Controls.item("Save as a " + kind.ending + " file…", this::save),
                new SeparatorMenuItem(),
                onlyIf(!drafts.getItems().isEmpty(), drafts),
                bundled,
                new SeparatorMenuItem(),
                onlyIf(program.edited().get(), Controls.item("Back to the text that ran", program::revert)),
                onlyIf(
                        !stepper.breakpoints().get().lines().isEmpty(),
                        Controls.item("Remove all breakpoints", stepper::clear))));
        if (kind == ProgramKind.HOST_LOOP) {
            items.add(
                    items.size() - 1,
                    onlyIf(
                            models.workbench().scenario().program().isPresent(),
                            Controls.item("Back to the loop that the settings choose", program::useSettingsLoop)));
        }
        return items;
    }

    private static MenuItem onlyIf(boolean possible, MenuItem item) {
        item.setDisable(!possible);
        return item;
    }

    private void save() {
        attempt(() -> dialogs().programTarget(kind).ifPresent(file -> {
            program.saveAs(file);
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
        picture().ifPresent(viewpoint -> {
            if (kind == ProgramKind.KERNEL) {
                KernelMarks.reveal(viewpoint, editor);
            } else {
                LoopState.reveal(viewpoint, editor);
            }
        });
    }

    private void mark() {
        editor.setTakesBreakpoints(models.playback()
                .run()
                .filter(run -> ProgramKind.of(run) == kind)
                .isPresent());
        Viewpoint viewpoint = picture().orElse(null);
        Optional<OwnKernelResult> own =
                models.playback().run().flatMap(Run::map).flatMap(MapResult::own);
        if (kind == ProgramKind.KERNEL && own.isPresent() && !program.edited().get()) {
            KernelMarks.show(own.get(), editor);
        } else if (viewpoint == null) {
            editor.mark(Map.of(LineMark.BREAKPOINT, stepper.breakpoints().get().lines()));
            editor.blankNotes();
        } else if (kind == ProgramKind.KERNEL) {
            KernelMarks.show(viewpoint, editor, stepper.linesOfRun(), innerWidth() / scale.get());
        } else {
            state.show(viewpoint, editor);
        }
        judge();
    }

    /** The picture on screen, if this is the text that it is of. */
    private Optional<Viewpoint> picture() {
        Playback playback = models.playback();
        return playback.viewpoint()
                .get()
                .filter(shown -> getScene() != null
                        && !program.edited().get()
                        && ProgramKind.of(shown.run()) == kind
                        && playback.run()
                                .filter(run -> run.trace().equals(shown.run().trace()))
                                .isPresent());
    }

    /** In place of the variables while there are none for this text: its mistake, or else the help for the call at the caret. */
    private void judge() {
        Optional<BadInputException> problem = program.problem().get();
        Controls.show(verdict, problem.isPresent() || program.edited().get());
        Controls.show(state, !verdict.isVisible() && kind == ProgramKind.HOST_LOOP);
        boolean counted = kind == ProgramKind.KERNEL
                && KernelMarks.hasCounts(innerWidth() / scale.get())
                && picture().filter(viewpoint -> !viewpoint.hidesAny()).isPresent();
        status.setText(caret.isPresent() ? "Esc stops typing" : counted ? "all warps, modelled" : "");
        verdict.pseudoClassStateChanged(PseudoClass.getPseudoClass("error"), problem.isPresent());
        verdict.setText(RightToLeft.isolateIn(problem.map(
                        mistake -> (mistake.line() > 0 ? "Line " + mistake.line() + ": " : "") + mistake.reason())
                .or(() -> caret.isEmpty()
                        ? Optional.empty()
                        : syntax.callAround(program.text().get(), caret.getAsInt())
                                .map(Syntax::help))
                .orElse("The run on screen is of another text, so no line is lit. " + Keymap.spelt("Shortcut+Enter")
                        + " runs this one.")));
    }

    private double innerWidth() {
        return getWidth() - getInsets().getLeft() - getInsets().getRight();
    }
}
