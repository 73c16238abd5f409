package org.splitswap.cli;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.run.result.Run;
import picocli.CommandLine.Option;

/** {@code --step} or {@code --event}: where in a run to stand. */
final class CursorOption {
    @Option(names = "--step", paramLabel = "N", description = "Stand at the end of step N, counting from 1.")
    private @Nullable Integer step;

    @Option(names = "--event", paramLabel = "N", description = "Stand at event N, counting from 1.")
    private @Nullable Integer event;

    /** Finds the cursor in a run; {@code otherwise} does where neither option is given. */
    ToIntFunction<Run> orElse(ToIntFunction<Run> otherwise) {
        Integer chosenStep = step;
        Integer chosenEvent = event;
        if (chosenStep != null && chosenEvent != null) {
            throw new BadInputException("give --step or --event, not both");
        }
        if (chosenStep != null) {
            return run -> run.cursorAtStep(chosenStep);
        }
        return chosenEvent == null ? otherwise : run -> run.cursorAtEvent(chosenEvent);
    }

    boolean isGiven() {
        return step != null || event != null;
    }

    boolean isByEvent() {
        return event != null;
    }
}
