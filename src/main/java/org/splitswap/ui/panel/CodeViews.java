package org.splitswap.ui.panel;

import java.util.EnumMap;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.code.LineStepper;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.warp.WarpPanel;

/** The panels that show code, and when they are wanted. Each is made when it is first shown, which keeps the start quick. */
public final class CodeViews {
    private final Map<ProgramKind, LineStepper> steppers = new EnumMap<>(ProgramKind.class);

    /** Whether a click on a span, or a breakpoint, has called for the code. Unlike K, that is not remembered. */
    final BooleanProperty called = new SimpleBooleanProperty();

    final BooleanProperty callsWanted = new SimpleBooleanProperty();
    private final Models models;
    private final Panels panels;
    private final DoubleExpression readingScale;
    private @Nullable CodePanel code;
    private final Map<ProgramKind, ProgramPanel> editors = new EnumMap<>(ProgramKind.class);
    private @Nullable CallsPanel calls;
    private @Nullable WarpPanel warp;

    CodeViews(Models models, Panels panels, DoubleExpression readingScale) {
        this.models = models;
        this.panels = panels;
        this.readingScale = readingScale;
        stepper(ProgramKind.HOST_LOOP).onStop(this::call);
        models.playback()
                .viewpoint()
                .map(shown -> shown.map(Viewpoint::selection))
                .subscribe(selection -> {
                    if (selection.orElse(null) instanceof Target.OfSpan span
                            && models.playback()
                                    .run()
                                    .orElseThrow()
                                    .trace()
                                    .get(span.event())
                                    .line()
                                    .isPresent()) {
                        call();
                    } else {
                        called.set(false);
                    }
                });
        // What a run has to show takes the list's place.
        models.playback().onRun(run -> callsWanted.set(false));
        models.display()
                .writing()
                .subscribe(writing -> Platform.runLater(() -> {
                    if (writing && editors.containsKey(kind())) {
                        editor(kind()).editor.focus();
                    }
                }));
    }

    /** The program that the keys act on: the one that is being written, or else the run's own. */
    public ProgramKind kind() {
        return models.display().writing().get()
                ? models.display().written().get()
                : models.playback().run().map(ProgramKind::of).orElse(ProgramKind.HOST_LOOP);
    }

    public LineStepper stepper(ProgramKind kind) {
        return steppers.computeIfAbsent(kind, any -> new LineStepper(models, kind));
    }

    /** Opens an editor, or goes back into it. */
    public void edit(ProgramKind kind) {
        if (models.program(kind).edit()) {
            // Later, or the letter of the key that asked for this would be typed.
            Platform.runLater(editor(kind).editor::focus);
        }
    }

    public void toggleBreakpoint() {
        if (editors.containsKey(kind()) && editor(kind()).getScene() != null) {
            editor(kind()).toggleBreakpointAtCaret();
        } else if (code != null && code.getScene() != null) {
            code.toggleBreakpointAtCaret();
        } else {
            models.workbench().notices().tell("A breakpoint goes on a line of the host loop; K shows the code.");
        }
    }

    Panel code(DoubleExpression scale) {
        if (code == null) {
            code = panels.adopt(new CodePanel(models, stepper(ProgramKind.HOST_LOOP), scale, panels::toggleCode));
        }
        return code;
    }

    ProgramPanel editor(ProgramKind kind) {
        return editors.computeIfAbsent(
                kind,
                any -> new ProgramPanel(models, kind, stepper(kind), readingScale, callsWanted, panels::requestFocus));
    }

    Panel warp() {
        if (warp == null) {
            warp = new WarpPanel(models, panels.warps, readingScale);
        }
        return warp;
    }

    Panel calls() {
        if (calls == null) {
            calls = new CallsPanel(editor(ProgramKind.HOST_LOOP).editor, readingScale, () -> callsWanted.set(false));
        }
        return calls;
    }

    private void call() {
        called.set(true);
        if (code != null) {
            code.showLoop();
        }
    }
}
