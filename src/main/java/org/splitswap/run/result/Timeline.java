package org.splitswap.run.result;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.Stage;

/**
 * A trace as spans of time.
 *
 * @param lanes a pipeline's four stages or a scheduler's own, and then any others in the order of their first submission.
 *     Where the spans of a stage overlap, further lanes of the same name come last.
 * @param sets for each buffer set, when it was back and when front
 * @param gaps from the end of one render to the end of the next or, with a display, from one frame's showing to the next's
 * @param incidents what went wrong with frames, and the loop's hazards and deadlock, as spans of no length
 * @param sharedEvents the scheduler's decisions that opened a stall, on one lane or on several
 */
public record Timeline(
        List<LaneSpans> lanes,
        List<Track<SetUse>> sets,
        Track<FrameStage> gaps,
        Track<Event> incidents,
        HostSpans host,
        DisplaySpans display,
        long endNanos,
        Optional<FrameStats> stats,
        Set<Integer> sharedEvents) {
    /** What ran on a lane, and why it stood idle: between two pieces of work, or while a task was ready. In a pipeline, a lane is for one stage. */
    public record LaneSpans(String name, Optional<Stage> stage, Track<Subject> work, Track<TaskEvent.Stall> stalls) {}

    /** A set's role while it holds a frame. */
    public record SetUse(RingState.Role role, int frame, int set) {}

    /** Work or a stall, and the index of its lane. */
    public record Placed(int lane, Span<?> span) {}

    /** The one span of a lane that an event, which happened at this time, opened. */
    public Optional<Placed> spanOpenedBy(int event, long timeNanos) {
        return IntStream.range(0, lanes.size())
                .boxed()
                .flatMap(lane -> Stream.of(
                                lanes.get(lane).work(), lanes.get(lane).stalls())
                        .flatMap(track -> track.visible(timeNanos, timeNanos, 0).stream())
                        .map(span -> new Placed(lane, span)))
                .filter(placed -> placed.span().startEvent() == event && !sharedEvents.contains(event))
                .findFirst();
    }

    public Optional<LaneSpans> lane(String name) {
        return lanes.stream().filter(lane -> lane.name().equals(name)).findFirst();
    }

    public boolean isEmpty() {
        return lanes.stream().allMatch(lane -> lane.work().spans().isEmpty());
    }

    static Timeline of(Trace<RunState> trace, Scenario scenario) {
        return new TimelineBuilder(trace, scenario).build();
    }

    /** The frames that were asked for and left out. */
    public long skipped() {
        return incidents.spans().stream()
                .map(Span::what)
                .filter(event -> event instanceof FrameEvent.Skip || event instanceof FrameEvent.AlreadyMapped)
                .count();
    }
}
