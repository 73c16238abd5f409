package org.splitswap.ui.shell;

import org.controlsfx.control.action.Action;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;

/** The runs that a command is for. A menu leaves it out for all others, and its key then says why nothing happens. */
enum RunKind {
    POOL,
    SPLITTING_POOL,
    MOVING_POOL,
    PIPELINE,
    MEASURED_PIPELINE,
    TASKS,
    PROGRAM,
    TIMED;

    private boolean includes(Run run) {
        return switch (this) {
            case POOL -> run.launch().isEmpty();
            case SPLITTING_POOL -> POOL.includes(run) && run.layout().allocator() != AllocatorKind.ARENA;
            case MOVING_POOL -> POOL.includes(run) && run.layout().allocator().movesBlocks();
            case PIPELINE -> run.ring().isPresent();
            case MEASURED_PIPELINE -> PIPELINE.includes(run) && run.device().isMeasured();
            case TASKS -> run.tasks().isPresent();
            case PROGRAM -> PIPELINE.includes(run) || run.launch().isPresent();
            case TIMED -> PIPELINE.includes(run) || TASKS.includes(run);
        };
    }

    static boolean suits(Action action, Run run) {
        return !(action.getProperties().get(RunKind.class) instanceof RunKind kind) || kind.includes(run);
    }

    Action only(Action action) {
        action.getProperties().put(RunKind.class, this);
        return action;
    }
}
