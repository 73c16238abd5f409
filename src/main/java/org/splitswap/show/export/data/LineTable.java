package org.splitswap.show.export.data;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;

/** A launch's modelled counts as a table, with a row for each line that ran. */
public final class LineTable {
    private static final List<String> HEADER =
            List.of("line", "activeShare", "sectors", "bankWays", "problems", "source", "counts", "title");

    private LineTable() {}

    public static List<List<String>> of(Run run) {
        LaunchRun launch = run.launch().orElseThrow();
        List<String> source = launch.source().text().lines().toList();
        Stream<List<String>> rows = launch.result().lines().stream()
                .map(counts -> List.of(
                        Integer.toString(counts.line()),
                        BigDecimal.valueOf(counts.activeShare()).toPlainString(),
                        Long.toString(counts.sectors()),
                        Integer.toString(counts.bankWays()),
                        launch.result().problems().stream()
                                .filter(problem -> problem.line() == counts.line())
                                .map(problem -> Keywords.of(problem.kind()))
                                .collect(Collectors.joining(" ")),
                        counts.line() <= source.size()
                                ? source.get(counts.line() - 1).strip()
                                : "",
                        "modelled",
                        run.scenario().title()));
        return Stream.concat(Stream.of(HEADER), rows).toList();
    }
}
