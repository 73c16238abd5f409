package org.splitswap.runtime.device;

import java.util.ArrayList;
import java.util.List;

/**
 * Commands that run one after another and are timed as one.
 *
 * @param modelNanos how long the model lets it take; a real device takes as long as it takes
 * @param races whether others may read what it writes before it ends, so that the model must let its writes progress
 */
public record Job(List<Command> commands, long modelNanos, boolean races) {
    public Job(List<Command> commands, long modelNanos) {
        this(commands, modelNanos, false);
    }

    public Job {
        commands = List.copyOf(commands);
    }

    /**
     * The commands, in the groups that a driver should get at once. Each piece of a long kernel ends a group, because a
     * display's watchdog times a whole group, and the screen is only drawn between two.
     */
    public List<List<Command>> batches() {
        List<List<Command>> batches = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= commands.size(); next++) {
            if (next == commands.size()
                    || (commands.get(next - 1) instanceof Command.Launch piece
                            && commands.get(next) instanceof Command.Launch following
                            && piece.kernel().equals(following.kernel()))) {
                batches.add(commands.subList(first, next));
                first = next;
            }
        }
        return batches;
    }
}
