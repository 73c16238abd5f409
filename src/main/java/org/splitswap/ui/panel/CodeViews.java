package org.splitswap.ui.panel;

import javafx.application.Platform;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.code.LineStepper;
import org.splitswap.ui.model.Models;

/** The panels that show code, and when they are wanted. Each is made when it is first shown, which keeps the start quick. */
public final class CodeViews {
    public final LineStepper stepper;

    /** Whether a click on a span, or a breakpoint, has called for the code. Unlike K, that is not remembered. */
    final BooleanProperty called = new SimpleBooleanProperty();

    final BooleanProperty callsWanted = new SimpleBooleanProperty();
    private final Models models;
    private final Panels panels;
    private final DoubleExpression readingScale;
    private @Nullable CodePanel code;
    private @Nullable ProgramPanel loop;
    private @Nullable CallsPanel calls;

    CodeViews(Models models, Panels panels, DoubleExpression readingScale) {
        this.models = models;
        this.panels = panels;
        this.readingScale = readingScale;
        stepper = new LineStepper(models);
        stepper.onStop(this::call);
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
                    if (writing && loop != null) {
                        loop.editor.focus();
                    }
                }));
    }

    /** Opens the editor, or goes back into it. */
    public void edit() {
        if (models.loop().edit()) {
            // Later, or the letter of the key that asked for this would be typed.
            Platform.runLater(loop().editor::focus);
        }
    }

    public void toggleBreakpoint() {
        if (loop != null && loop.getScene() != null) {
            loop.toggleBreakpointAtCaret();
        } else if (code != null && code.getScene() != null) {
            code.toggleBreakpointAtCaret();
        } else {
            models.workbench().notices().tell("A breakpoint goes on a line of the host loop; K shows the code.");
        }
    }

    Panel code(DoubleExpression scale) {
        if (code == null) {
            code = panels.adopt(new CodePanel(models, stepper, scale, panels::toggleCode));
        }
        return code;
    }

    ProgramPanel loop() {
        if (loop == null) {
            loop = new ProgramPanel(models, stepper, readingScale, callsWanted, panels::requestFocus);
        }
        return loop;
    }

    Panel calls() {
        if (calls == null) {
            calls = new CallsPanel(loop().editor, readingScale, () -> callsWanted.set(false));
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
