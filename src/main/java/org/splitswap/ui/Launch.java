package org.splitswap.ui;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.splitswap.run.DeviceChoice;
import org.splitswap.run.Devices;
import org.splitswap.run.Run;
import org.splitswap.scenario.Scenario;

/**
 * How the window is to open.
 *
 * @param cursor where in the first run to stand
 * @param screenshot where to save the window before closing it again
 * @param console takes notes for someone who will not see the window
 */
public record Launch(
        Scenario scenario,
        Devices devices,
        DeviceChoice device,
        ToIntFunction<Run> cursor,
        Optional<Path> screenshot,
        Consumer<String> console) {}
