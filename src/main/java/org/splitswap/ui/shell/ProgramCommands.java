package org.splitswap.ui.shell;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.controlsfx.control.action.Action;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.panel.CodeViews;
import org.splitswap.ui.panel.Panels;

/**
 * What a user can ask of a host loop or a kernel: to edit it, and to run until something in it. A launch has actions of its
 * own in place of those for pools and timelines, under the same keys.
 */
record ProgramCommands(List<Action> editing, List<Action> runUntil) {
    static ProgramCommands of(Keymap keys, Models models, Panels panels, Commands commands) {
        CodeViews code = panels.code;
        Action editLoop =
                RunKind.PIPELINE.only(keys.add("Edit the host loop", () -> code.edit(ProgramKind.HOST_LOOP), "I"));
        Action editKernel = keys.add("Edit a launch's kernel", () -> code.edit(ProgramKind.KERNEL), "I");
        Action writeKernel = RunKind.PIPELINE.only(
                keys.add("Write the pipeline's kernel", () -> code.edit(ProgramKind.KERNEL), "Shift+I"));
        Action stepIn = RunKind.TIMED.only(keys.add("Step into the kernel, or back out", panels.stepIn::toggle, "J"));
        keys.add(
                "Run the program as it is typed",
                () -> models.program(code.kind()).run(),
                "Shortcut+Enter");
        keys.add("Set or clear a breakpoint", code::toggleBreakpoint, "F9");
        List<Action> inLaunch = List.of(
                commands.until(
                        "split of a warp", event -> event instanceof WarpEvent.Branch branch && branch.diverges(), "S"),
                commands.until("memory access", WarpEvent.Access.class::isInstance, "M"),
                commands.until("barrier", WarpEvent.Arrive.class::isInstance, "W"),
                keys.add("Next problem of a kernel", panels.warps::nextProblem, "X"));

        BooleanProperty launch = new SimpleBooleanProperty();
        models.playback().onRun(run -> launch.set(run.launch().isPresent()));
        Stream.of(commands.runUntil, commands.experiments, List.of(editLoop, commands.typeRequest))
                .flatMap(List::stream)
                .forEach(action -> action.disabledProperty().bind(launch));
        Stream.concat(inLaunch.stream(), Stream.of(editKernel))
                .forEach(action -> action.disabledProperty().bind(launch.not()));
        return new ProgramCommands(
                List.of(editLoop, editKernel, writeKernel, stepIn),
                Stream.concat(
                                inLaunch.stream(),
                                Stream.of(
                                                keys.add(
                                                        "Next breakpoint",
                                                        () -> code.stepper(code.kind())
                                                                .forwards(),
                                                        "B",
                                                        "F8"),
                                                keys.add(
                                                        "Previous breakpoint",
                                                        () -> code.stepper(code.kind())
                                                                .backwards(),
                                                        "Shift+B",
                                                        "Shift+F8"))
                                        .map(RunKind.PROGRAM::only))
                        .toList());
    }
}
