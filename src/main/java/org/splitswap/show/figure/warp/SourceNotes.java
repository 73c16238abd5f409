package org.splitswap.show.figure.warp;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.show.figure.Viewpoint;

/** The text of a launch's kernel, and what is said beside its lines. */
public record SourceNotes(Run run, String text) {
    private static final Pattern NAME = Pattern.compile("(?<![\\w.])[A-Za-z_]\\w*");

    public static SourceNotes of(Run run) {
        return new SourceNotes(run, run.launch().orElseThrow().source().text());
    }

    /** The words on a line, which counts from 1. */
    public Set<String> namesOn(int line) {
        return text.lines()
                .skip(Math.max(0, line - 1))
                .limit(1)
                .flatMap(words -> NAME.matcher(words.replaceFirst("//.*", "")).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /** They are of the whole launch, so there are none while the future is hidden. */
    public List<LineCounts> counts(Viewpoint viewpoint) {
        return viewpoint.hidesAny()
                ? List.of()
                : run.launch().orElseThrow().result().lines();
    }

    /** The current line or, at the start, the first that will run. */
    public static int lineInView(Viewpoint viewpoint) {
        Trace<RunState> trace = viewpoint.run().trace();
        return Math.max(
                1,
                trace.stateAt(Math.min(trace.last(), Math.max(0, viewpoint.cursor())))
                        .group()
                        .orElseThrow()
                        .currentWarp()
                        .line());
    }

    /** Both lines of each problem that has shown. */
    public static Set<Integer> faultyLines(GroupState state) {
        return state.problems().stream()
                .flatMap(problem ->
                        Stream.concat(Stream.of(problem.line()), problem.race().map(Problem.Race::otherLine).stream()))
                .collect(Collectors.toSet());
    }

    /** The barriers at which warps stand. */
    public static Set<Integer> barrierLines(GroupState state) {
        return state.warps().stream()
                .filter(warp -> warp.status() == WarpState.Status.AT_BARRIER)
                .map(WarpState::line)
                .collect(Collectors.toSet());
    }

    /** A line's counts, the most telling first. A line that every lane runs and that touches no memory has none. */
    public static List<String> notes(LineCounts counts) {
        return Stream.of(
                        counts.bankWays() > 1 ? counts.bankWays() + "-way" : "",
                        counts.sectors() > 0 ? Counts.of(counts.sectors(), "sector") : "",
                        counts.activeShare() < 1 ? Counts.percent(counts.activeShare()) + " active" : "",
                        counts.bankWays() == 1 ? "1 way" : "")
                .filter(note -> !note.isEmpty())
                .toList();
    }

    /** The same in full. */
    public static String explain(LineCounts counts) {
        return "Line %s, modelled over all the warps that ran it:\nOn average %s of a warp's lanes were active."
                        .formatted(counts.line(), Counts.percent(counts.activeShare()))
                + (counts.sectors() == 0
                        ? ""
                        : "\nIts global accesses moved %s of 32 bytes."
                                .formatted(Counts.of(counts.sectors(), "sector")))
                + (counts.bankWays() == 0
                        ? ""
                        : counts.bankWays() == 1
                                ? "\nIts local accesses had no bank conflict."
                                : "\nAt worst, one bank of local memory had to serve %s words in turn."
                                        .formatted(counts.bankWays()));
    }
}
