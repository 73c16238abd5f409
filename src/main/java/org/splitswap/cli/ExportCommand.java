package org.splitswap.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Times;
import org.splitswap.export.PictureFormat;
import org.splitswap.figure.Look;
import org.splitswap.figure.Palette;
import org.splitswap.figure.Poster;
import org.splitswap.figure.Range;
import org.splitswap.figure.Target;
import org.splitswap.figure.View;
import org.splitswap.run.Run;
import org.splitswap.scenario.Scenarios;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write a figure of a run. No display is needed.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class ExportCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "A scenario, or the name of an example.")
    private Path file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A .png or .svg file.")
    private Path output;

    @Option(
            names = "--view",
            paramLabel = "V",
            description = "timeline, pool, map, graph or chart. Default: the timeline, or for steps alone the pool.")
    private @Nullable String view;

    @Option(names = "--from", paramLabel = "T", description = "Where the timeline starts, such as 10ms.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "T", description = "Where the timeline ends.")
    private @Nullable String to;

    @Option(names = "--width", paramLabel = "PX", description = "The width in pixels. Default: ${DEFAULT-VALUE}.")
    private String width = Integer.toString(PictureFormat.USUAL_WIDTH);

    @Option(names = "--theme", paramLabel = "THEME", description = "light (the default), dark or print.")
    private String theme = "light";

    @Mixin
    private final CursorOption cursor = new CursorOption();

    @Mixin
    private final DeviceOption device = new DeviceOption();

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        // Everything that can be refused without the run is refused before it.
        PictureFormat.of(output);
        int pixels = Counts.parse(width, "pixels a side", PictureFormat.LEAST_WIDTH, Limits.PICTURE_PIXELS);
        Palette palette = Keywords.parse(theme, "theme", Palette.class);
        Optional<View> asked = Optional.ofNullable(view).map(word -> Keywords.parse(word, "view", View.class));
        Optional<Long> fromNanos = Optional.ofNullable(from).map(Times::parse);
        Optional<Long> toNanos = Optional.ofNullable(to).map(Times::parse);
        ToIntFunction<Run> position = cursor.orElse(run -> run.trace().last());

        Run run = terminal.run(Scenarios.open(file), device.choice());
        View shown = asked.orElse(View.usualFor(run));
        Optional<Range> range =
                fromNanos.or(() -> toNanos).map(given -> range(run, shown, fromNanos.orElse(0L), toNanos));
        PictureFormat.write(
                new Poster(shown, new Look(run, position.applyAsInt(run), Target.none(), palette), range),
                pixels,
                output);
    }

    private static Range range(Run run, View view, long fromNanos, Optional<Long> toNanos) {
        if (view != View.TIMELINE) {
            throw new BadInputException("--from and --to are times, so they need the timeline view");
        }
        long endNanos = run.timeline().endNanos();
        if (fromNanos >= Math.min(endNanos, toNanos.orElse(endNanos))) {
            throw new BadInputException(
                    "--from must be before --to, and before the run's end at " + Times.format(endNanos));
        }
        return new Range(fromNanos, toNanos.orElse(endNanos));
    }
}
