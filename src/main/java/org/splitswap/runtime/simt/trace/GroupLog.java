package org.splitswap.runtime.simt.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Search;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;

/**
 * The events of a work-group so far, within a bound on their memory.
 *
 * <p>Up to the bound everything is kept. Past it, a warp is cut once it has had its share of a further half, so that
 * the first warp of a long group cannot leave nothing for the others. The warp that is followed has the largest share.
 */
final class GroupLog {
    /** So many steps of an endless loop show that nothing gets nearer to its end. */
    private static final int ENDLESS_STEPS = 1_000;

    /** About what an event takes of the heap, with its entry and its part of a checkpoint. */
    private static final int EVENT_BYTES = 96;

    private static final int TOUCH_BYTES = 48;

    private final List<Entry> entries = new ArrayList<>();
    private final Map<Integer, KernelLine> lines = new HashMap<>();
    private final long mostBytes;
    private final OptionalInt followed;
    private final long[] bytesOf;
    private long bytes;
    private int step;

    GroupLog(int warps, OptionalInt followed, long mostBytes) {
        this.followed = followed;
        this.mostBytes = mostBytes;
        bytesOf = new long[warps];
    }

    void add(WarpEvent event, int line) {
        step += event.opensStep() ? 1 : 0;
        entries.add(new Entry(0, step, event, lines.computeIfAbsent(line, KernelLine::new)));
        long size = EVENT_BYTES + contentBytes(event);
        bytes += size;
        bytesOf[event.warp()] += size;
    }

    boolean isFullFor(int warp) {
        long share = mostBytes / 4 / bytesOf.length + (followed.orElse(-1) == warp ? mostBytes / 4 : 0);
        return bytes > mostBytes && bytesOf[warp] > share;
    }

    /** The finished log, without the problems that the launch took back, and with little of an endless loop. */
    List<Entry> entries(LaunchResult result) {
        entries.removeIf(entry -> entry.event() instanceof WarpEvent.Found found
                && result.problems().stream()
                        .noneMatch(problem -> problem.kind() == found.problem().kind()
                                && problem.line() == found.problem().line()));
        if (!entries.isEmpty()
                && entries.get(entries.size() - 1).event() instanceof WarpEvent.Found last
                && last.problem().kind() == Problem.Kind.ENDLESS) {
            shorten(last.warp(), last.problem().line());
        }
        return entries;
    }

    private void shorten(int warp, int loopLine) {
        int lastStep = entries.stream()
                .filter(entry -> entry.event() instanceof WarpEvent.Statement statement
                        && statement.warp() == warp
                        && statement.line() == loopLine)
                .findFirst()
                .map(entry -> entry.step() + ENDLESS_STEPS)
                .orElse(step);
        if (lastStep < step) {
            List<Entry> tail = entries.subList(
                    Search.first(entries.size(), index -> entries.get(index).step() > lastStep), entries.size());
            List<Entry> problems = tail.stream()
                    .filter(entry -> entry.event() instanceof WarpEvent.Found)
                    .toList();
            tail.clear();
            step = lastStep;
            add(new WarpEvent.Cut(warp), loopLine);
            problems.forEach(
                    entry -> add((WarpEvent) entry.event(), entry.line().orElseThrow()));
        }
    }

    private static long contentBytes(WarpEvent event) {
        if (event instanceof WarpEvent.Access access) {
            return (long) TOUCH_BYTES
                    * (access.touches().size() + access.written().size());
        }
        List<LaneVariable> variables = event instanceof WarpEvent.Assign assign ? assign.variables() : List.of();
        long sum = 0;
        for (LaneVariable variable : variables) {
            sum += EVENT_BYTES
                    + (long) variable.values().size()
                            * (Long.BYTES
                                    + variable.values().stream()
                                            .filter(value -> !value.isEmpty())
                                            .findFirst()
                                            .orElse("")
                                            .length());
        }
        return sum;
    }
}
