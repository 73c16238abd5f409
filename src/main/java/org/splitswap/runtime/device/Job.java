package org.splitswap.runtime.device;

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
}
