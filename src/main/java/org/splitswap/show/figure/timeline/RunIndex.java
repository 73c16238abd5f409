package org.splitswap.show.figure.timeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;

/**
 * What the timeline needs of a run that takes a walk through all of it. Each part is worked out when it is first drawn, and
 * kept for as long as the run is. Nothing here may refer to the run, or it would be kept for ever.
 */
final class RunIndex {
    private static final Map<Trace<RunState>, RunIndex> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    /** With more queues than this, their rows in a small window would be too thin for labels. */
    private static final int MOST_USUAL_QUEUES = 6;

    private final Map<Rows, LaneRows> lanes = new EnumMap<>(Rows.class);
    private @Nullable Rows usualRows;
    private @Nullable CommandIndex commands;
    private @Nullable Troubles troubles;
    private @Nullable Track<FrameEvent.NewBuffers> allocations;

    static RunIndex of(Run run) {
        return KNOWN.computeIfAbsent(run.trace(), trace -> new RunIndex());
    }

    synchronized LaneRows lanes(Run run, Rows by) {
        return lanes.computeIfAbsent(by, absent -> new LaneSorter(run, () -> commands(run)).sort(by));
    }

    /** By queue where a stage is spread over a few queues, since which command is in which is then the point. */
    synchronized Rows usualRows(Run run) {
        if (usualRows == null) {
            Map<Stage, Set<Integer>> queues = new EnumMap<>(Stage.class);
            run.timeline()
                    .lanes()
                    .forEach(lane -> lane.work().spans().forEach(span -> {
                        if (span.what() instanceof FrameStage work && work.stage() != Stage.RENDER) {
                            queues.computeIfAbsent(work.stage(), stage -> new HashSet<>())
                                    .add(work.queue());
                        }
                    }));
            boolean spread = queues.values().stream().anyMatch(ofStage -> ofStage.size() > 1);
            usualRows = spread
                            && queues.values().stream()
                                            .flatMap(Set::stream)
                                            .distinct()
                                            .count()
                                    <= MOST_USUAL_QUEUES
                    ? Rows.QUEUE
                    : Rows.STAGE;
        }
        return usualRows;
    }

    synchronized CommandIndex commands(Run run) {
        if (commands == null) {
            commands = new CommandIndex(run.trace());
        }
        return commands;
    }

    synchronized Troubles troubles(Run run) {
        if (troubles == null) {
            troubles = Troubles.of(run.timeline().incidents(), () -> commands(run));
        }
        return troubles;
    }

    /** On a device, allocating takes the time just before its event. The model charges it at the start of the frame's first command. */
    synchronized Track<FrameEvent.NewBuffers> allocations(Run run) {
        if (allocations == null) {
            List<Span<FrameEvent.NewBuffers>> spans = new ArrayList<>();
            Map<Integer, Integer> uncharged = new HashMap<>();
            for (int index = 0; index < run.trace().size(); index++) {
                Entry entry = run.trace().get(index);
                if (entry.event() instanceof FrameEvent.NewBuffers taken && taken.nanos() > 0) {
                    if (run.device().isMeasured()) {
                        append(spans, entry.timeNanos() - taken.nanos(), index, taken);
                    } else {
                        uncharged.put(taken.frame(), index);
                    }
                } else if (entry.event() instanceof TaskEvent.Start start
                        && start.subject() instanceof FrameStage work
                        && uncharged.containsKey(work.frame())) {
                    int taken = requireNonNull(uncharged.remove(work.frame()));
                    append(spans, entry.timeNanos(), taken, (FrameEvent.NewBuffers)
                            run.trace().get(taken).event());
                }
            }
            allocations = new Track<>(spans);
        }
        return allocations;
    }

    /** A span less the allocating that the model charged to it, which the host's row shows. */
    Span<Subject> afterAllocating(Run run, Span<Subject> span) {
        if (run.device().isMeasured() || !(span.what() instanceof FrameStage work)) {
            return span;
        }
        return allocations(run).visible(span.startNanos(), span.startNanos(), 0).stream()
                .filter(bar -> bar.what().frame() == work.frame()
                        && bar.startNanos() == span.startNanos()
                        && bar.endNanos() < span.endNanos())
                .findFirst()
                .map(bar -> new Span<>(bar.endNanos(), span.endNanos(), span.startEvent(), span.what()))
                .orElse(span);
    }

    private static void append(
            List<Span<FrameEvent.NewBuffers>> spans, long startNanos, int event, FrameEvent.NewBuffers taken) {
        long earliest = spans.isEmpty() ? 0 : spans.get(spans.size() - 1).endNanos();
        spans.add(new Span<>(
                Math.max(earliest, startNanos), Math.max(earliest, startNanos + taken.nanos()), event, taken));
    }
}
