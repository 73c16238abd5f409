package org.splitswap.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.export.Format;
import org.splitswap.show.export.Pictures;
import org.splitswap.show.export.Style;
import org.splitswap.show.export.Walk;
import org.splitswap.show.export.data.PoolsReport;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.paper.Exportable;
import org.splitswap.show.figure.paper.PoolsPoster;
import picocli.CommandLine.Option;

/** What {@code compare} takes for pools, and how it gives its answer for them. */
final class PoolsOption {
    static final List<Format> FORMATS =
            Stream.of(Format.values()).filter(format -> !format.isData()).toList();

    @Option(
            names = "--allocators",
            paramLabel = "A,B,C",
            description = "Put one file's requests through each of these allocators, or through 'all'.")
    private @Nullable String allocators;

    @Option(names = "--step", paramLabel = "N", description = "For pools: stand after step N, counting from 1.")
    private @Nullable Integer step;

    @Option(
            names = "--steps",
            paramLabel = "A-B",
            description = "For pools: a walk-through, with a picture for each of these steps.")
    private @Nullable String steps;

    @Option(
            names = "--view",
            paramLabel = "V",
            description = "For pools: pool (the default), or history for a row for each step.")
    private @Nullable String view;

    @Option(names = "--json", description = "For pools: print JSON in place of the table.")
    private boolean json;

    /** In the order given, and each once. Empty without the option. */
    List<AllocatorKind> allocators() {
        if (allocators == null) {
            return List.of();
        }
        List<AllocatorKind> named = Stream.of(allocators.split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .flatMap(word -> word.equalsIgnoreCase("all")
                        ? Stream.of(AllocatorKind.values())
                        : Stream.of(AllocatorKind.parse(word)))
                .distinct()
                .toList();
        if (named.isEmpty()) {
            throw new BadInputException("--allocators needs some names, such as buddy,best-fit,tlsf, or all");
        }
        return named;
    }

    void requireUnused() {
        if (json || step != null || steps != null || view != null) {
            throw new BadInputException(
                    "--json, --view, --step and --steps are for comparing pools: two files of steps alone, or one file with --allocators");
        }
    }

    boolean showsHistory() {
        return view != null
                && Keywords.match(view, "view of pools", List.of("pool", "history"))
                        .equals("history");
    }

    void draw(PoolComparison comparison, Style style, Path file, InputFiles inputs, Terminal terminal) {
        if (step != null && steps != null) {
            throw new BadInputException("give --step or --steps, not both");
        }
        if (steps == null && (step != null || !Format.of(file).isAnimated())) {
            int last = chosen(comparison).orElseGet(showsHistory() ? comparison::operations : comparison::telling);
            Pictures.write(new PoolsPoster(comparison, last, showsHistory(), style.palette()), style, file);
            return;
        }
        Walk walk = steps == null ? new Walk(false, 1, comparison.operations()) : Walk.parse(steps, false);
        List<Exportable> posters =
                PoolsPoster.walk(comparison, walk.first(), walk.last(), showsHistory(), style.palette());
        List<Path> files = Pictures.filesOfWalk(file, posters.size());
        files.forEach(inputs::requireApart);
        Pictures.write(posters, files, style, terminal.progress());
        if (!files.equals(List.of(file))) {
            terminal.note("Wrote %s, from %s.".formatted(Counts.of(files.size(), "picture"), files.get(0)));
        }
    }

    void print(PoolComparison comparison, Terminal terminal) {
        int last = chosen(comparison).orElse(comparison.operations());
        if (json) {
            PoolsReport.write(comparison, last, terminal.out());
        } else {
            PoolsReport.table(comparison, last, chosen(comparison).orElseGet(comparison::telling))
                    .forEach(terminal::print);
        }
    }

    private Optional<Integer> chosen(PoolComparison comparison) {
        return Optional.ofNullable(step).map(comparison::requireOperation);
    }
}
