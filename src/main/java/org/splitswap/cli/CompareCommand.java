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
import org.splitswap.base.Counts;
import org.splitswap.base.TempFolder;
import org.splitswap.run.result.Run;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.Pictures;
import org.splitswap.show.export.Style;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.narrate.Comparisons;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Run two scenarios, and print their figures side by side.")
final class CompareCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "FILE",
            arity = "2",
            description = "Two scenarios or saved runs, or names of bundled ones.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Also draw both on one time axis, in a .png, .svg or .pdf file.")
    private @Nullable Path output;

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
        picture.ifPresent(file -> Format.of(file, Format.PICTURES));
        Style style = viewpoints.style();
        Optional<Rows> rows = rowsOption.rows();
        Optional<LongFunction<Range>> times = viewpoints.times(terminal::note);
        List<Opened> both =
                files.stream().map(file -> source.open(file, terminal)).toList();
        picture.ifPresent(file -> {
            both.forEach(opened -> opened.inputs().requireApart(file));
            TempFolder.require();
        });
        Comparison comparison = Comparison.of(
                both.stream()
                        .map(opened -> terminal.obtain(opened.source(), device.choice())
                                .run())
                        .toList(),
                "",
                style.palette());
        Optional<Range> shown = times.map(range -> range.apply(comparison.endNanos()));
        shown.ifPresent(range -> StyleOption.noteOvershoot(range, comparison.endNanos(), terminal));
        picture.ifPresent(
                file -> Pictures.write(comparison.in(style.palette(), shown).withRows(rows), style, file));
        List<Map<String, String>> columns = comparison.entrants().stream()
                .map(entrant -> column(entrant, comparison.runs()))
                .toList();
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
        String caveats = Comparisons.caveats(comparison.runs()).strip();
        if (!caveats.isEmpty()) {
            terminal.print(caveats);
        }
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
