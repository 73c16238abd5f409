package org.splitswap.run.result;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Span;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * The pace of the frames that a pipeline drew. The means are over the last half of them, and over whole turns of the
 * ring, because gaps can alternate. {@link FramePace} says whether that is the steady state.
 *
 * @param periodNanos between the ends of two renders; 0 if only one frame was drawn
 * @param latencyNanos from the start of a frame's upload to the end of its render
 * @param firstFrame the number of the first frame that is in the means
 */
public record FrameStats(int count, long periodNanos, long latencyNanos, StageTimes stages, int firstFrame) {
    static Optional<FrameStats> of(List<Timeline.LaneSpans> lanes, int sets) {
        SortedMap<Integer, Map<Stage, Span<Subject>>> byFrame = new TreeMap<>();
        lanes.stream().flatMap(lane -> lane.work().spans().stream()).forEach(span -> {
            if (span.what() instanceof FrameStage work) {
                byFrame.computeIfAbsent(work.frame(), frame -> new EnumMap<>(Stage.class))
                        .put(work.stage(), span);
            }
        });
        List<Map<Stage, Span<Subject>>> whole = byFrame.values().stream()
                .filter(frame -> frame.size() == Stage.values().length)
                .toList();
        if (whole.isEmpty()) {
            return Optional.empty();
        }
        BiFunction<Integer, Stage, Span<Subject>> span =
                (frame, stage) -> requireNonNull(whole.get(frame).get(stage));
        int count = whole.size();
        int first = Math.max(0, count - Math.max(sets, count / 2 / sets * sets));
        return Optional.of(new FrameStats(
                count,
                mean(
                        Math.max(1, first),
                        count,
                        frame -> span.apply(frame, Stage.RENDER).endNanos()
                                - span.apply(frame - 1, Stage.RENDER).endNanos()),
                mean(
                        first,
                        count,
                        frame -> span.apply(frame, Stage.RENDER).endNanos()
                                - span.apply(frame, Stage.UPLOAD).startNanos()),
                StageTimes.of(stage ->
                        mean(first, count, frame -> span.apply(frame, stage).nanos())),
                ((FrameStage) span.apply(first, Stage.UPLOAD).what()).frame()));
    }

    private static long mean(int first, int end, IntToLongFunction nanos) {
        return Math.round(IntStream.range(first, end).mapToLong(nanos).average().orElse(0));
    }
}
