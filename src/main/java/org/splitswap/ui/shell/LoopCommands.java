package org.splitswap.ui.shell;

import java.util.List;
import org.controlsfx.control.action.Action;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.model.ProgramEditor;
import org.splitswap.ui.panel.CodeViews;

/** What a user can ask of the host loop: to edit it, and to run until its breakpoints. */
record LoopCommands(List<Action> editing, List<Action> runUntil) {
    static LoopCommands of(Keymap keys, ProgramEditor loop, CodeViews code) {
        Action edit = keys.add("Edit the host loop", code::edit, "I");
        keys.add("Run the host loop as it is typed", loop::run, "Shortcut+Enter");
        keys.add("Set or clear a breakpoint", code::toggleBreakpoint, "F9");
        return new LoopCommands(
                List.of(edit),
                List.of(
                        keys.add("Next breakpoint", code.stepper::forwards, "B", "F8"),
                        keys.add("Previous breakpoint", code.stepper::backwards, "Shift+B", "Shift+F8")));
    }
}
