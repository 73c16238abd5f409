package org.splitswap.device;

import java.util.List;

/**
 * Commands that run one after another and are timed as one.
 *
 * @param modelNanos how long the model lets it take; a real device takes as long as it takes
 */
public record Job(List<Command> commands, long modelNanos) {
    public Job {
        commands = List.copyOf(commands);
    }
}
