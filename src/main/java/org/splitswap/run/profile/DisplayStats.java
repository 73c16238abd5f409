package org.splitswap.run.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;

/**
 * What the simulated display did. The means are over the second half of the frames that it showed.
 *
 * @param periodNanos between two frames coming on screen; 0 if fewer than two did
 * @param latencyNanos from the start of a frame's upload, or else of its first command, until it first shows
 */
public record DisplayStats(
        DisplaySettings settings, int shown, int dropped, int torn, long periodNanos, long latencyNanos) {
    /** Empty unless the scenario has a display. */
    public static Optional<DisplayStats> of(Run run) {
        return run.ring().flatMap(RingSettings::display).map(settings -> of(settings, run.trace()));
    }

    private static DisplayStats of(DisplaySettings settings, Trace<RunState> trace) {
        Map<Integer, Long> begun = new HashMap<>();
        Map<Integer, Long> uploaded = new HashMap<>();
        List<Long> times = new ArrayList<>();
        List<Long> latencies = new ArrayList<>();
        Map<Integer, Long> firstShown = new HashMap<>();
        int dropped = 0;
        int torn = 0;
        for (int index = 0; index < trace.size(); index++) {
            Entry entry = trace.get(index);
            long now = entry.timeNanos();
            if (entry.event() instanceof TaskEvent.Start start && start.subject() instanceof FrameStage work) {
                (work.stage() == Stage.UPLOAD ? uploaded : begun).putIfAbsent(work.frame(), now);
            } else if (entry.event() instanceof DisplayEvent.Show show) {
                times.add(now);
                latencies.add(firstShown.computeIfAbsent(show.frame(), frame -> now)
                        - uploaded.getOrDefault(show.frame(), begun.getOrDefault(show.frame(), now)));
                torn += show.tears() ? 1 : 0;
            } else if (entry.event() instanceof DisplayEvent.Drop) {
                dropped++;
            }
        }
        int shown = times.size();
        return new DisplayStats(
                settings,
                shown,
                dropped,
                torn,
                mean(IntStream.range(Math.max(1, shown / 2), shown)
                        .mapToLong(index -> times.get(index) - times.get(index - 1))),
                mean(IntStream.range(shown / 2, shown).mapToLong(latencies::get)));
    }

    /** 0 if fewer than two frames were shown. */
    public double framesPerSecond() {
        return periodNanos == 0 ? 0 : (double) Times.SECOND / periodNanos;
    }

    private static long mean(LongStream nanos) {
        return Math.round(nanos.average().orElse(0));
    }
}
