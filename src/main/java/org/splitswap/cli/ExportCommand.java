package org.splitswap.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Keywords;
import org.splitswap.base.TempFolder;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.export.Export;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.Style;
import org.splitswap.show.export.Walk;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description =
                "Write a figure of a run, a walk-through of its steps, or its spans as data. No display is needed.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class ExportCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = SourceOption.FILE)
    private Path file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "A .png, .svg, .pdf or .tex figure; a .gif or .html walk-through; or .csv or .json data.")
    private Path output;

    @Option(
            names = "--view",
            paramLabel = "V",
            description =
                    "timeline, pool, history, map, graph, chart or warp. Default: the timeline, for steps alone the pool, and for a launch the warp.")
    private @Nullable String view;

    @Option(
            names = "--steps",
            paramLabel = "A-B",
            description = "A walk-through, with a picture for each of these steps.")
    private @Nullable String steps;

    @Option(names = "--events", paramLabel = "A-B", description = "The same for single events.")
    private @Nullable String events;

    @Option(names = "--hide-future", description = "Leave out all that comes after the step shown.")
    private boolean hideFuture;

    @Option(
            names = "--binary",
            description = "Show a buddy pool's addresses in binary, with the bit that the XOR flips.")
    private boolean binary;

    @Mixin
    private final CursorOption cursor = new CursorOption();

    @Mixin
    private final StyleOption viewpoints = new StyleOption();

    @Mixin
    private final RowsOption rowsOption = new RowsOption();

    @Mixin
    private final MarksOption marks = new MarksOption();

    @Mixin
    private final SourceOption source = new SourceOption();

    @Mixin
    private final StepIntoOption stepInto = new StepIntoOption();

    @Mixin
    private final DeviceOption device = new DeviceOption();

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        // Everything that can be refused without the run is refused before it.
        Format format = Format.of(output);
        InputFiles.of(file).requireApart(output);
        Style style = viewpoints.style();
        Optional<LongFunction<Range>> times = viewpoints.times(terminal::note);
        Optional<View> asked = Optional.ofNullable(view).map(word -> Keywords.parse(word, "view", View.class));
        Optional<Rows> rows = rowsOption.rows();
        Optional<Walk> walk = walk();
        ToIntFunction<Run> position = cursor.orElse(run -> run.scenario()
                .snapshot()
                .map(Snapshot::worstMoment)
                .orElse(run.trace().last()));

        Opened opened = source.open(file, terminal);
        opened.inputs().requireApart(output);
        if (!format.isData()) {
            TempFolder.require();
        }
        SavedRun saved = stepInto.apply(terminal.obtain(opened.source(), device.choice()), terminal);
        Run run = saved.run();
        View shown = asked.orElse(times.isPresent() && View.TIMELINE.suits(run) ? View.TIMELINE : View.usualFor(run));
        if (times.isPresent() && shown != View.TIMELINE) {
            throw new BadInputException("--from and --to are times, so they need the timeline view");
        }
        Optional<Range> range =
                times.map(asTyped -> asTyped.apply(run.timeline().endNanos()));
        Viewpoint viewpoint = new Viewpoint(
                        run,
                        stepInto.isGiven() && !cursor.isGiven() ? saved.cursor() : position.applyAsInt(run),
                        Target.none(),
                        style.palette(),
                        hideFuture,
                        marks.addTo(saved, range, terminal::note))
                .withByEvent(cursor.isByEvent())
                .withBinary(binary)
                .withRows(rows);
        if (rows.isPresent()
                && (shown != View.TIMELINE || format.isData() || run.ring().isEmpty())) {
            terminal.note("--rows arranges only the picture of a pipeline's timeline, so it changes nothing here.");
        }
        if (binary && (shown != View.POOL || format.isData() || run.layout().allocator() != AllocatorKind.BUDDY)) {
            terminal.note("--binary is for the picture of a buddy pool, so it changes nothing here.");
        }
        if (marks.isGiven() && shown != View.TIMELINE && !format.isData()) {
            terminal.note(
                    "--note and --measure show only on the timeline, and this is the " + Keywords.of(shown) + ".");
        }
        range.ifPresent(axis -> StyleOption.noteOvershoot(axis, run.timeline().endNanos(), terminal));
        List<Path> written =
                new Export(viewpoint, shown, range, walk, style).write(output, opened.inputs(), terminal.progress());
        if (!written.equals(List.of(output))) {
            terminal.note("Wrote %s, from %s.".formatted(Counts.of(written.size(), "picture"), written.get(0)));
        }
    }

    private Optional<Walk> walk() {
        if (Stream.of(steps != null, events != null, cursor.isGiven())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new BadInputException("give only one of --step, --event, --steps and --events");
        }
        return Optional.ofNullable(steps)
                .map(range -> Walk.parse(range, false))
                .or(() -> Optional.ofNullable(events).map(range -> Walk.parse(range, true)));
    }
}
