package org.splitswap.ui.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import org.splitswap.show.code.Breakpoints;
import org.splitswap.show.code.LineIndex;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Notices;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;

/** A program's breakpoints, and running until their lines in either direction. It has no controls. */
public final class LineStepper {
    private final Playback playback;
    private final Notices notices;
    private final ProgramEditor program;
    private final ReadOnlyObjectWrapper<Breakpoints> breakpoints = new ReadOnlyObjectWrapper<>(Breakpoints.NONE);
    private final List<Runnable> stopListeners = new ArrayList<>();
    private String scenario = "";

    /** Of the run on screen. It takes a walk through the run, so it is made when a breakpoint first needs it. */
    private @Nullable LineIndex index;

    public LineStepper(Models models, ProgramKind kind) {
        playback = models.playback();
        notices = models.workbench().notices();
        program = models.program(kind);
        program.text().subscribe(text -> breakpoints.set(breakpoints.get().in(text)));
        playback.onRun(run -> {
            index = null;
            if (!run.scenario().source().equals(scenario)) {
                scenario = run.scenario().source();
                breakpoints.set(Breakpoints.NONE.in(program.text().get()));
            }
        });
        playback.pauseAt(target -> {
            OptionalInt stop = next(target);
            if (stop.isPresent()) {
                stopListeners.forEach(Runnable::run);
            }
            return stop;
        });
    }

    /** They are lines of the text that is being edited, and move with its statements. */
    public ReadOnlyObjectProperty<Breakpoints> breakpoints() {
        return breakpoints.getReadOnlyProperty();
    }

    /** The same as lines of the text that ran. */
    public Set<Integer> linesOfRun() {
        return breakpoints.get().in(program.textOfRun().get()).lines();
    }

    /** Sets or clears the breakpoint at a line of a text: the one that ran, or the one that is being edited. */
    public void toggle(String text, int line) {
        Set<Integer> same =
                new Breakpoints(text, Set.of(line)).in(program.text().get()).lines();
        same.forEach(own -> breakpoints.set(breakpoints.get().toggled(own)));
        if (same.isEmpty()) {
            notices.tell("Your edit has deleted line " + line + ".");
        }
    }

    public void clear() {
        breakpoints.set(Breakpoints.NONE.in(program.text().get()));
    }

    /** Calls a listener whenever a breakpoint stops the run. */
    public void onStop(Runnable listener) {
        stopListeners.add(listener);
    }

    public void forwards() {
        go(next(Integer.MAX_VALUE), "after");
    }

    public void backwards() {
        go(
                indexIfNeeded()
                        .map(calls -> calls.previous(playback.cursor().get(), linesOfRun()))
                        .orElse(OptionalInt.empty()),
                "before");
    }

    /** The lines with a breakpoint that ran on the way to an event, but brought about none of their own. */
    public List<Integer> passedAt(Viewpoint viewpoint) {
        Set<Integer> lines = linesOfRun();
        return indexIfNeeded()
                .filter(calls -> viewpoint.byEvent())
                .map(calls -> calls.linesRunAt(viewpoint.cursor()))
                .orElse(List.of())
                .stream()
                .filter(line -> lines.contains(line)
                        && !viewpoint
                                .run()
                                .trace()
                                .get(viewpoint.cursor())
                                .line()
                                .equals(OptionalInt.of(line)))
                .toList();
    }

    private OptionalInt next(int upTo) {
        return indexIfNeeded()
                .map(calls -> calls.next(playback.cursor().get(), upTo, linesOfRun()))
                .orElse(OptionalInt.empty());
    }

    private void go(OptionalInt stop, String side) {
        if (stop.isPresent()) {
            stopListeners.forEach(Runnable::run);
            playback.goTo(stop.getAsInt());
        } else if (breakpoints.get().lines().isEmpty()) {
            notices.tell("There is no breakpoint. Click a line's number in the "
                    + (program.kind() == ProgramKind.KERNEL
                            ? "kernel to set one."
                            : "host loop to set one; K shows the code."));
        } else {
            notices.tell("No line with a breakpoint runs " + side + " this point in the run.");
        }
    }

    private Optional<LineIndex> indexIfNeeded() {
        if (breakpoints.get().lines().isEmpty()) {
            return Optional.empty();
        }
        if (index == null) {
            index = playback.run()
                    .filter(run -> ProgramKind.of(run) == program.kind())
                    .map(run -> new LineIndex(run.trace()))
                    .orElse(null);
        }
        return Optional.ofNullable(index);
    }
}
