package org.splitswap.ui.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;

/**
 * How the window is to open.
 *
 * @param asked what the user asked to run; of a lesson, only its first page's. It is empty for one who asked for nothing.
 * @param file what they named, or else the usual example
 * @param cursor where in the first run to stand, if not where that would by itself
 * @param byEvent whether the cursor names an event, and so gets that event's caption and not its step's
 * @param screenshot where to save the window before closing it again
 * @param console takes notes for someone who will not see the window
 */
public record Opening(
        Optional<RunSource> asked,
        Path file,
        Devices devices,
        DeviceChoice device,
        Optional<ToIntFunction<Run>> cursor,
        boolean byEvent,
        Optional<Path> screenshot,
        Consumer<String> console) {
    /** Whether the user takes up where they left off. */
    boolean resumes() {
        return asked.isEmpty();
    }

    /** The usual example is read only now, since most starts have no need of it. */
    public RunSource runSource() {
        return asked.orElseGet(() -> new RunSource.ToRun(Examples.load(Examples.OPENING)));
    }

    /** What the window's controls show until there is a run. */
    Scenario meanwhile() {
        return asked.map(RunSource::scenario)
                .orElseGet(() -> Scenario.ofPool("SplitSwap", PoolSpec.DEFAULT, List.of()));
    }
}
