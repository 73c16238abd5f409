package org.splitswap.show.narrate.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.Problem;

/** What a whole launch came to, in words: its counts, its problems and its buffers. */
public final class LaunchSummary {
    /** Of a longer buffer, this many elements are printed. The report has all. */
    private static final int MOST_ELEMENTS = 32;

    private static final int SOURCE_COLUMN = 72;

    private final Run run;
    private final LaunchRun launch;
    private final LaunchResult result;

    public LaunchSummary(Run run) {
        this.run = run;
        launch = run.launch().orElseThrow();
        result = launch.result();
    }

    /** Such as "64 work-items in 2 work-groups of 32". */
    public static String sizes(KernelLaunch.Range range) {
        String items = range.dimensions() == 1
                ? Counts.of(range.globalX(), "work-item")
                : "%s × %s work-items".formatted(range.globalX(), range.globalY());
        return range.groups() == 1
                ? items + " in one work-group"
                : "%s in %s of %s"
                        .formatted(
                                items,
                                Counts.of(range.groups(), "work-group"),
                                range.dimensions() == 1
                                        ? Counts.format(range.localX())
                                        : range.localX() + " × " + range.localY());
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("Kernel %s: %s, in warps of %s. %s"
                .formatted(
                        launch.kernel(), sizes(launch.range()), launch.range().warp(), extent())
                .strip());
        lines.addAll(table());
        lines.add(Phrases.capitalised(problemCount()) + (result.problems().isEmpty() ? "." : ":"));
        result.problems().forEach(problem -> lines.add("  " + problem(problem)));
        if (!result.buffers().isEmpty()) {
            lines.add(result.finished() ? "Buffers at the end:" : "Buffers when it stopped:");
        }
        result.buffers().forEach((name, cells) -> lines.add("  " + name + " = " + contents(cells)));
        return lines;
    }

    private String extent() {
        if (launch.range().groups() == 1) {
            return "";
        }
        return isOnlyGroup()
                ? "Only work-group %s ran.".formatted(launch.group().index())
                : "The steps are those of work-group %s; the counts are of %s."
                        .formatted(launch.group().index(), result.finished() ? "all" : "all that ran");
    }

    private boolean isOnlyGroup() {
        return run.scenario().launch().orElseThrow().onlyGroup();
    }

    private List<String> table() {
        List<String> source = launch.source().text().lines().toList();
        List<String> rows = new ArrayList<>();
        String format = "%6s %7s %11s %10s  %s";
        rows.add(
                "Modelled counts (the share of a warp's lanes that were active, 32-byte sectors of global memory, and the most words in one bank):");
        rows.add(format.formatted("line", "active", "sectors", "bank ways", "").stripTrailing());
        for (LineCounts line : result.lines()) {
            String text = line.line() <= source.size()
                    ? source.get(line.line() - 1).strip().replaceAll("\\p{Cc}", " ")
                    : "";
            rows.add(format.formatted(
                    line.line(),
                    Counts.percent(line.activeShare()),
                    line.sectors() == 0 ? "" : Counts.format(line.sectors()),
                    line.bankWays() == 0 ? "" : Integer.toString(line.bankWays()),
                    text.length() > SOURCE_COLUMN ? text.substring(0, SOURCE_COLUMN - 1) + "…" : text));
        }
        return rows;
    }

    private String problem(Problem problem) {
        int group = launch.groupShowing(problem);
        boolean shown = group == launch.group().index()
                || run.end().group().orElseThrow().problems().stream()
                        .anyMatch(seen -> seen.kind() == problem.kind() && seen.line() == problem.line());
        return ProblemText.of(problem, launch.range())
                + (problem.times() > 1 ? " It happens %s.".formatted(Phrases.times(problem.times())) : "")
                + (shown ? "" : " To step to it, choose work-group %s.".formatted(group));
    }

    private String problemCount() {
        return result.problems().isEmpty()
                ? "no problems"
                : Counts.of(result.problems().size(), "problem");
    }

    private static String contents(Cells cells) {
        int parts = cells.type().parts().size();
        int shown = Math.min(cells.count(), Math.max(1, MOST_ELEMENTS / parts));
        return IntStream.range(0, shown)
                .mapToObj(cell -> cells.numbers().subList(cell * parts, (cell + 1) * parts).stream()
                        .map(Number::toString)
                        .collect(Collectors.joining(", ", parts == 1 ? "" : "(", parts == 1 ? "" : ")")))
                .collect(Collectors.joining(
                        ", ",
                        "",
                        shown < cells.count() ? ", … (%s in all)".formatted(Counts.format(cells.count())) : ""));
    }
}
