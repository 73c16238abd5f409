package org.splitswap.show.narrate.launch;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LineCounts;

/** Two launches side by side, in words. */
public record LaunchComparison(Run one, Run other) {
    /** Refuses a run of another kind, which has none of a launch's figures. */
    public LaunchComparison {
        for (Run run : List.of(one, other)) {
            if (run.launch().isEmpty()) {
                throw BadInputException.at(
                        run.scenario().source(),
                        0,
                        "a launch can be compared only with another launch, and this is none");
            }
        }
    }

    /** For each launch its figures by name, in the order of a table's rows. */
    public List<Map<String, String>> columns() {
        return List.of(column(one), column(other));
    }

    /** That the counts are modelled, and whether the buffers of one name came out alike. */
    public String remark() {
        Map<String, Cells> ours = one.launch().orElseThrow().result().buffers();
        Map<String, Cells> theirs = other.launch().orElseThrow().result().buffers();
        List<String> shared = ours.keySet().stream().filter(theirs::containsKey).toList();
        List<String> different = shared.stream()
                .filter(name -> !Objects.equals(ours.get(name), theirs.get(name)))
                .toList();
        String agreement = different.isEmpty()
                ? " Both leave the same values in %s.".formatted(Phrases.some(shared))
                : " They leave different values in %s.".formatted(Phrases.some(different));
        return "The counts are modelled." + (shared.isEmpty() ? "" : agreement);
    }

    private static Map<String, String> column(Run run) {
        LaunchRun launch = run.launch().orElseThrow();
        List<LineCounts> lines = launch.result().lines();
        List<String> problems = launch.result().problems().stream()
                .map(problem -> onLine(ProblemText.label(problem.kind()), problem.line()))
                .toList();
        String extent = run.scenario().launch().orElseThrow().onlyGroup()
                ? ", of which one ran"
                : launch.result().finished() ? "" : ", stopped early";
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("title", run.scenario().title());
        rows.put("kernel", launch.kernel());
        rows.put("launch", LaunchSummary.sizes(launch.range()) + extent);
        rows.put("warp", Counts.of(launch.range().warp(), "lane"));
        rows.put("problems", problems.isEmpty() ? "none" : Phrases.some(problems));
        rows.put(
                "sectors",
                Counts.format(lines.stream().mapToLong(LineCounts::sectors).sum()));
        rows.put(
                "most bank ways",
                lines.stream()
                        .max(Comparator.comparingInt(LineCounts::bankWays))
                        .filter(line -> line.bankWays() > 0)
                        .map(line -> line.bankWays() == 1
                                ? "1 (no conflict)"
                                : onLine(Integer.toString(line.bankWays()), line.line()))
                        .orElse("no local memory"));
        rows.put(
                "fewest active",
                lines.stream()
                        .min(Comparator.comparingDouble(LineCounts::activeShare))
                        .filter(line -> line.activeShare() < 1)
                        .map(line -> onLine(Counts.percent(line.activeShare()), line.line()))
                        .orElse("100%"));
        return rows;
    }

    private static String onLine(String what, int line) {
        return what + " (line " + line + ")";
    }
}
