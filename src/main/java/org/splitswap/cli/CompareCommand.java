package org.splitswap.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.TempFolder;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.SameRequests;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.Pictures;
import org.splitswap.show.export.Style;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.narrate.Comparisons;
import org.splitswap.show.narrate.launch.LaunchComparison;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Run two scenarios, or one under several allocators, and print their figures side by side.")
final class CompareCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..2",
            description = "Two scenarios or saved runs, or names of bundled ones; with --allocators, one.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description =
                    "Also draw them, in a .png, .svg, .pdf or .tex file; pools also step by step, in a .gif or .html file.")
    private @Nullable Path output;

    @Mixin
    private final PoolsOption pools = new PoolsOption();

    @Mixin
    private final StyleOption viewpoints = new StyleOption();

    @Mixin
    private final RowsOption rowsOption = new RowsOption();

    @Mixin
    private final SourceOption source = new SourceOption();

    @Mixin
    private final DeviceOption device = new DeviceOption();

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Optional<Path> picture = Optional.ofNullable(output);
        List<AllocatorKind> allocators = pools.allocators();
        if (files.size() != (allocators.isEmpty() ? 2 : 1)) {
            throw new BadInputException(
                    "give two files to compare, or one and --allocators, such as --allocators buddy,best-fit,tlsf");
        }
        if (!allocators.isEmpty() && source.namesAllocator()) {
            throw new BadInputException("give --allocator or --allocators, not both");
        }
        Style style = viewpoints.style();
        Optional<Rows> rows = rowsOption.rows();
        Optional<LongFunction<Range>> times = viewpoints.times(terminal::note);
        List<Opened> opened = files.stream()
                .map(file -> allocators.isEmpty()
                        ? source.open(file, terminal)
                        : source.openFor(file, terminal, allocators.get(0)))
                .toList();
        if (opened.stream().anyMatch(one -> one.source().scenario().launch().isPresent())) {
            launches(opened);
            return;
        }
        boolean ofPools = !allocators.isEmpty()
                || opened.stream().allMatch(one -> one.source().scenario().isPoolOnly());
        InputFiles inputs = opened.stream().map(Opened::inputs).reduce(InputFiles.NONE, InputFiles::and);
        picture.ifPresent(file -> {
            Format.of(file, ofPools ? PoolsOption.FORMATS : Format.PICTURES);
            inputs.requireApart(file);
            TempFolder.require();
        });
        if (ofPools) {
            if (times.isPresent() || rows.isPresent()) {
                terminal.note("Pools are compared by address, so --from, --to and --rows change nothing here.");
            }
            if (pools.showsHistory() && picture.isEmpty()) {
                terminal.note("--view is for the picture, so without -o it changes nothing.");
            }
            PoolComparison comparison = allocators.isEmpty()
                    ? twoPools(opened)
                    : underAllocators(opened.get(0).source(), allocators);
            comparison.notes().forEach(terminal::note);
            picture.ifPresent(file -> pools.draw(comparison, style, file, inputs, terminal));
            pools.print(comparison, terminal);
        } else {
            pools.requireUnused();
            timelines(opened, style, rows, times);
        }
    }

    /** Each goes through its own allocator's rules, so that a snapshot's addresses too start at 0. */
    private PoolComparison twoPools(List<Opened> both) {
        return PoolComparison.ofRuns(both.stream()
                .map(opened -> opened.source().scenario())
                .map(scenario -> terminal.obtain(
                                new RunSource.ToRun(
                                        scenario.withAllocator(scenario.pool().allocator())),
                                DeviceChoice.MODEL)
                        .run())
                .toList());
    }

    private PoolComparison underAllocators(RunSource opened, List<AllocatorKind> allocators) {
        Runner runner = new Runner(terminal.devices());
        if (opened.scenario().isPoolOnly()) {
            opened.scenario().notes().forEach(terminal::note);
            return PoolComparison.ofAllocators(
                    SameRequests.ofSteps(opened.scenario(), allocators, runner, terminal.progress()));
        }
        return PoolComparison.ofAllocators(SameRequests.of(
                terminal.obtain(opened, device.choice()).run(), allocators, runner, terminal.progress()));
    }

    private void timelines(List<Opened> both, Style style, Optional<Rows> rows, Optional<LongFunction<Range>> times) {
        Comparison comparison = Comparison.of(
                both.stream()
                        .map(opened -> terminal.obtain(opened.source(), device.choice())
                                .run())
                        .toList(),
                "",
                style.palette());
        Optional<Range> shown = times.map(range -> range.apply(comparison.endNanos()));
        shown.ifPresent(range -> StyleOption.noteOvershoot(range, comparison.endNanos(), terminal));
        if (output != null) {
            Pictures.write(comparison.in(style.palette(), shown).withRows(rows), style, output);
        }
        print(comparison.entrants().stream()
                .map(entrant -> column(entrant, comparison.runs()))
                .toList());
        String caveats = Comparisons.caveats(comparison.runs()).strip();
        if (!caveats.isEmpty()) {
            terminal.print(caveats);
        }
    }

    private void launches(List<Opened> both) {
        pools.requireUnused();
        if (output != null) {
            throw new BadInputException(
                    "launches are compared in a table, with no picture; 'export' draws each one's steps");
        }
        LaunchComparison comparison = new LaunchComparison(
                terminal.obtain(both.get(0).source(), DeviceChoice.MODEL).run(),
                terminal.obtain(both.get(1).source(), DeviceChoice.MODEL).run());
        print(comparison.columns());
        terminal.print(comparison.remark());
    }

    private void print(List<Map<String, String>> columns) {
        int width =
                columns.get(0).values().stream().mapToInt(String::length).max().orElse(1);
        columns.stream()
                .flatMap(column -> column.keySet().stream())
                .distinct()
                .forEach(row -> terminal.print(String.format(
                        Locale.ROOT,
                        "%-18s %-" + width + "s   %s",
                        row,
                        columns.get(0).getOrDefault(row, "-"),
                        columns.get(1).getOrDefault(row, "-"))));
    }

    private static Map<String, String> column(Comparison.Entrant entrant, List<Run> runs) {
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("title", entrant.run().scenario().title());
        String difference = Comparisons.difference(entrant.run(), runs);
        if (!difference.isEmpty()) {
            rows.put("differs in", difference);
        }
        rows.put("times", entrant.run().badge().orElse("-"));
        rows.putAll(entrant.statistics());
        entrant.profile().busy().forEach((lane, share) -> rows.put(lane + " busy", Counts.percent(share)));
        return rows;
    }
}
