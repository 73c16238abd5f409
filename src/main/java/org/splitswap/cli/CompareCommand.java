package org.splitswap.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.export.PictureFormat;
import org.splitswap.figure.Comparison;
import org.splitswap.figure.Palette;
import org.splitswap.narrate.Comparisons;
import org.splitswap.scenario.Scenario;
import org.splitswap.scenario.Scenarios;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Run two scenarios, and print their figures side by side.")
final class CompareCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", arity = "2", description = "Two scenarios, or names of examples.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Also draw both on one time axis, in a .png or .svg file.")
    private @Nullable Path output;

    @Mixin
    private final DeviceOption device = new DeviceOption();

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Optional<Path> picture = Optional.ofNullable(output);
        picture.ifPresent(PictureFormat::of);
        List<Scenario> scenarios = files.stream().map(Scenarios::open).toList();
        Comparison comparison = Comparison.of(
                scenarios.stream()
                        .map(scenario -> terminal.run(scenario, device.choice()))
                        .toList(),
                "",
                Palette.LIGHT);
        picture.ifPresent(file -> PictureFormat.write(comparison, PictureFormat.USUAL_WIDTH, file));

        List<Map<String, String>> columns =
                comparison.entrants().stream().map(CompareCommand::column).toList();
        int width =
                columns.get(0).values().stream().mapToInt(String::length).max().orElse(1);
        columns.stream()
                .flatMap(column -> column.keySet().stream())
                .distinct()
                .forEach(row -> terminal.print(String.format(
                        Locale.ROOT,
                        "%-15s %-" + width + "s   %s",
                        row,
                        columns.get(0).getOrDefault(row, "-"),
                        columns.get(1).getOrDefault(row, "-"))));
    }

    private static Map<String, String> column(Comparison.Entrant entrant) {
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("title", entrant.run().scenario().title());
        rows.put("times", entrant.run().device().badge());
        rows.putAll(Comparisons.figures(entrant.run(), entrant.profile()));
        entrant.profile().busy().forEach((lane, share) -> rows.put(lane + " busy", Counts.percent(share)));
        return rows;
    }
}
