package org.splitswap.ui.shell;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.result.Run;

/**
 * How the window is to open.
 *
 * @param file what the user named; if it is a lesson, the source is only that of its first page
 * @param resumes whether the user named nothing, and so takes up where they left off
 * @param cursor where in the first run to stand, if not where that would by itself
 * @param byEvent whether the cursor names an event, and so gets that event's caption and not its step's
 * @param screenshot where to save the window before closing it again
 * @param console takes notes for someone who will not see the window
 */
public record Opening(
        RunSource runSource,
        Path file,
        boolean resumes,
        Devices devices,
        DeviceChoice device,
        Optional<ToIntFunction<Run>> cursor,
        boolean byEvent,
        Optional<Path> screenshot,
        Consumer<String> console) {}
