package org.splitswap.runtime.cluster;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.DeviceOutcome;

/**
 * What the interpreter found in a user's own kernel, before any device got it. It launches the kernel on the sample by
 * itself, once for each pan.
 *
 * @param problems those of the first launch that had any, or of the first that could crash a device
 * @param unwritten how many of the sample's labels depend on what the buffer held before
 * @param byPlace whether a point's label also depends on its place among the others
 * @param statementsPerPoint the statements that warps ran, over the points
 */
public record KernelCheck(List<Problem> problems, int unwritten, boolean byPlace, double statementsPerPoint) {
    /** No kernel is likely to give this by chance. */
    private static final int ODD_LABEL = 0x5EED_1ABE;

    /** What all of a check's launches may run together, counting a warp's statement once. It is about half a minute's worth. */
    private static final long MOST_STATEMENTS = 20_000_000;

    /** Beside one for each pan: over other labels, backwards, and in parts. */
    private static final int OTHER_LAUNCHES = 3;

    private static final class StatementCounter implements LaunchObserver {
        long statements;

        @Override
        public void statement(Warp warp, Place place) {
            statements++;
        }
    }

    /**
     * Checks a kernel. One that does not end is a {@link SourceException}, and one with too much to do a {@link PastLimitException}.
     *
     * @param pans by frame
     * @param parts into how many a frame is cut; each is a launch, with a last group of its own
     */
    public static KernelCheck of(OwnLabeller labeller, FloatBuffer xy, List<Pan> pans, int parts, Progress progress) {
        int count = xy.capacity() / 2;
        Pan pan = pans.get(0);
        progress.report("Checking the kernel", 0);
        StatementCounter counter = new StatementCounter();
        IntBuffer overOthers =
                OwnLabeller.labelsOf(labeller.requireEnd(labeller.interpret(xy, pan, ODD_LABEL, counter)));
        requireModest(labeller, counter.statements * (pans.size() + OTHER_LAUNCHES), count);
        List<FloatBuffer> launches = IntStream.range(0, parts > 1 ? Math.min(parts, count) : 0)
                .mapToObj(part ->
                        xy.slice(2 * (count * part / parts), 2 * (count * (part + 1) / parts - count * part / parts)))
                .filter(FloatBuffer::hasRemaining)
                .toList();
        List<Problem> problems = List.of();

        for (int frame = 0;
                frame < pans.size() && DeviceOutcome.firstDanger(problems).isEmpty();
                frame++) {
            progress.report("Checking the kernel", (double) frame / pans.size());
            for (FloatBuffer points :
                    frame == 0 ? Stream.concat(Stream.of(xy), launches.stream()).toList() : List.of(xy)) {
                List<Problem> found = labeller.requireEnd(labeller.result(points, pans.get(frame)))
                        .problems();
                if (severity(found) > severity(problems)) {
                    problems = found;
                }
            }
        }
        IntBuffer labels = labeller.labels(xy, pan);
        return new KernelCheck(
                problems,
                (int) IntStream.range(0, count)
                        .filter(i -> labels.get(i) != overOthers.get(i))
                        .count(),
                isByPlace(labeller, xy, pan, labels),
                (double) counter.statements / count);
    }

    private static void requireModest(OwnLabeller labeller, long statements, int count) {
        if (statements > MOST_STATEMENTS) {
            throw new PastLimitException(
                    "checking %s on %s in every frame would take %s statements, and the interpreter's limit is %s; give each point less to do, or use fewer points or 'pan: false'"
                            .formatted(
                                    labeller.function(),
                                    Counts.of(count, "point"),
                                    Counts.format(statements),
                                    Counts.format(MOST_STATEMENTS)));
        }
    }

    private static int severity(List<Problem> problems) {
        return problems.isEmpty() ? 0 : DeviceOutcome.firstDanger(problems).isEmpty() ? 1 : 2;
    }

    /** Labels all the points but the first again, backwards, so that each has another index, other neighbours and another count. */
    private static boolean isByPlace(OwnLabeller labeller, FloatBuffer xy, Pan pan, IntBuffer labels) {
        int last = labels.capacity() - 1;
        if (last == 0) {
            return false;
        }
        FloatBuffer backwards = FloatBuffer.allocate(2 * last);
        IntStream.range(0, last).forEach(i -> backwards.put(2 * i, xy, 2 * (last - i), 2));
        IntBuffer again = OwnLabeller.labelsOf(labeller.interpret(backwards, pan, 0, LaunchObserver.NONE));
        return IntStream.range(0, last).anyMatch(i -> again.get(i) != labels.get(last - i));
    }
}
