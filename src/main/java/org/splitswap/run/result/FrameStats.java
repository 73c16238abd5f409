package org.splitswap.run.result;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Span;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * The pace of the frames that a pipeline drew or, if it drew none, that it worked on. The means are over the last half of
 * them, and over whole cycles, because gaps can alternate. {@link FramePace} says whether that is the steady state.
 *
 * @param periodNanos between the ends of two frames; 0 if there was only one
 * @param latencyNanos from the start of a frame's first command to the end of its render, or of its last command
 * @param stages each summed over a frame's parts
 * @param firstFrame the number of the first frame that is in the means
 * @param drawn false for a loop that never renders
 * @param repeats whether the gaps and latencies were seen to go round a cycle. Nobody looks for one in the plain ring.
 */
public record FrameStats(
        int count,
        long periodNanos,
        long latencyNanos,
        StageTimes stages,
        int firstFrame,
        boolean drawn,
        boolean repeats) {
    /** All the commands of one frame. */
    private static final class Frame {
        final int number;
        final long[] stageNanos = new long[Stage.values().length];
        final Set<Stage> stages = EnumSet.noneOf(Stage.class);
        long startNanos = Long.MAX_VALUE;
        long lastEndNanos;
        long drawnNanos;

        Frame(int number) {
            this.number = number;
        }

        void add(Stage stage, Span<?> span) {
            stages.add(stage);
            stageNanos[stage.ordinal()] += span.nanos();
            startNanos = Math.min(startNanos, span.startNanos());
            lastEndNanos = Math.max(lastEndNanos, span.endNanos());
            drawnNanos = stage == Stage.RENDER ? Math.max(drawnNanos, span.endNanos()) : drawnNanos;
        }

        boolean isDrawn() {
            return stages.contains(Stage.RENDER);
        }

        long endNanos() {
            return isDrawn() ? drawnNanos : lastEndNanos;
        }
    }

    static Optional<FrameStats> of(List<Timeline.LaneSpans> lanes, int sets, boolean plainRing) {
        List<Frame> frames = frames(lanes, plainRing);
        if (frames.isEmpty()) {
            return Optional.empty();
        }
        int count = frames.size();
        IntToLongFunction gap =
                frame -> frames.get(frame).endNanos() - frames.get(frame - 1).endNanos();
        IntToLongFunction latency = frame -> frames.get(frame).endNanos() - frames.get(frame).startNanos;
        Optional<Cycle> settled = plainRing ? Optional.empty() : Cycle.of(count, gap, latency);
        Optional<Cycle> cycle = plainRing ? settled : settled.or(() -> Cycle.of(count, gap));
        int turn = cycle.map(Cycle::length).orElse(plainRing || count >= 2 * sets ? Math.max(1, sets) : 1);
        int end = cycle.map(Cycle::end).orElse(count);
        int first = Math.max(0, end - Math.max(turn, (end - (count + 1) / 2) / turn * turn));
        return Optional.of(new FrameStats(
                count,
                mean(Math.max(1, first), end, gap),
                mean(first, end, latency),
                StageTimes.of(stage -> mean(first, end, frame -> frames.get(frame).stageNanos[stage.ordinal()])),
                frames.get(first).number,
                frames.get(0).isDrawn(),
                settled.isPresent()));
    }

    /** In the order in which they end. Of the plain ring's, a live run may have forgotten the first stages. */
    private static List<Frame> frames(List<Timeline.LaneSpans> lanes, boolean plainRing) {
        SortedMap<Integer, Frame> byNumber = new TreeMap<>();
        lanes.stream().flatMap(lane -> lane.work().spans().stream()).forEach(span -> {
            if (span.what() instanceof FrameStage work) {
                byNumber.computeIfAbsent(work.frame(), Frame::new).add(work.stage(), span);
            }
        });
        boolean renders = byNumber.values().stream().anyMatch(Frame::isDrawn);
        return byNumber.values().stream()
                .filter(frame -> plainRing ? frame.stages.size() == Stage.values().length : frame.isDrawn() == renders)
                .sorted(Comparator.comparingLong(Frame::endNanos))
                .toList();
    }

    private static long mean(int first, int end, IntToLongFunction nanos) {
        return Math.round(IntStream.range(first, end).mapToLong(nanos).average().orElse(0));
    }
}
