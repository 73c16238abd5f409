package org.splitswap.run;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.splitswap.pipeline.FrameStage;
import org.splitswap.pipeline.Stage;
import org.splitswap.pipeline.StageTimes;
import org.splitswap.sched.Subject;
import org.splitswap.trace.Span;

/**
 * A pipeline's steady pace. The means are over the last half of the frames, when the ring has filled, and over whole
 * turns of the ring, because gaps can alternate.
 *
 * @param periodNanos between the ends of two renders; 0 if only one frame was drawn
 * @param latencyNanos from the start of a frame's upload to the end of its render
 */
public record FrameStats(int count, long periodNanos, long latencyNanos, StageTimes stages) {
    static Optional<FrameStats> of(List<Timeline.LaneSpans> lanes, int sets) {
        Map<Stage, List<Span<Subject>>> spans = new EnumMap<>(Stage.class);
        for (Timeline.LaneSpans lane : lanes) {
            lane.work().spans().stream()
                    .findFirst()
                    .map(Span::what)
                    .filter(FrameStage.class::isInstance)
                    .ifPresent(first ->
                            spans.put(((FrameStage) first).stage(), lane.work().spans()));
        }
        List<Span<Subject>> renders = spans.get(Stage.RENDER);
        if (renders == null) {
            return Optional.empty();
        }
        List<Span<Subject>> uploads = requireNonNull(spans.get(Stage.UPLOAD));
        int count = renders.size();
        int window = Math.max(sets, count / 2 / sets * sets);
        int first = Math.max(0, count - window);
        return Optional.of(new FrameStats(
                count,
                mean(
                        Math.max(1, first),
                        count,
                        frame -> renders.get(frame).endNanos()
                                - renders.get(frame - 1).endNanos()),
                mean(
                        first,
                        count,
                        frame -> renders.get(frame).endNanos()
                                - uploads.get(frame).startNanos()),
                StageTimes.of(stage -> mean(
                        first,
                        count,
                        frame -> requireNonNull(spans.get(stage)).get(frame).nanos()))));
    }

    private static long mean(int first, int end, IntToLongFunction nanos) {
        return Math.round(IntStream.range(first, end).mapToLong(nanos).average().orElse(0));
    }
}
