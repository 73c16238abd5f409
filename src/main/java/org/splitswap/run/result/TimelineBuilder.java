package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.Stage;

/** Pairs up the events of a trace into the spans of a {@link Timeline}. */
final class TimelineBuilder {
    private static final class LaneDraft {
        final List<Span<Subject>> work = new ArrayList<>();
        final List<Span<TaskEvent.Stall>> stalls = new ArrayList<>();
        final Optional<Stage> stage;
        int started = Trace.START;

        LaneDraft(Optional<Stage> stage) {
            this.stage = stage;
        }
    }

    private final Trace<RunState> trace;
    private final Map<String, LaneDraft> lanes = new LinkedHashMap<>();
    private final List<List<Span<Timeline.SetUse>>> sets = new ArrayList<>();
    private final int[] roleSince;
    private final List<Span<FrameStage>> gaps = new ArrayList<>();
    private final List<Span<Event>> incidents = new ArrayList<>();
    private final Optional<IdleLanes> idle;
    private int lastDrawn = Trace.START;

    TimelineBuilder(Trace<RunState> trace, Scenario scenario) {
        this.trace = trace;
        idle = scenario.tasks().map(tasks -> new IdleLanes(tasks, trace));
        if (scenario.pipeline().isPresent()) {
            Stream.of(Stage.values()).forEach(stage -> lanes.put(stage.lane(), new LaneDraft(Optional.of(stage))));
        }
        scenario.tasks()
                .ifPresent(tasks -> tasks.scheduler()
                        .laneNames()
                        .forEach(name -> lanes.put(name, new LaneDraft(Optional.empty()))));
        trace.stateAt(Trace.START).ring().sets().forEach(set -> sets.add(new ArrayList<>()));
        roleSince = new int[sets.size()];
        Arrays.fill(roleSince, Trace.START);
    }

    Timeline build() {
        for (int index = 0; index < trace.size(); index++) {
            Event event = trace.get(index).event();
            if (event instanceof TaskEvent task) {
                add(index, task, lanes.computeIfAbsent(task.lane(), name -> new LaneDraft(Optional.empty())));
            } else if ((event instanceof FrameEvent.Incident
                            && !(event instanceof FrameEvent.Tick || event instanceof FrameEvent.NewBuffers))
                    || (event instanceof PoolEvent.OutOfMemory && !sets.isEmpty())) {
                incidents.add(between(index, index, event));
            } else if (event instanceof FrameEvent frame) {
                add(index, frame);
            }
        }
        List<Timeline.LaneSpans> built = lanes.entrySet().stream()
                .map(lane -> new Timeline.LaneSpans(
                        lane.getKey(),
                        lane.getValue().stage,
                        new Track<>(lane.getValue().work),
                        new Track<>(
                                idle.flatMap(all -> all.stallsOf(lane.getKey())).orElse(lane.getValue().stalls))))
                .toList();
        return new Timeline(
                built,
                sets.stream().map(Track::new).toList(),
                new Track<>(gaps),
                new Track<>(incidents),
                trace.timeAt(trace.last()),
                FrameStats.of(built, sets.size()),
                idle.map(IdleLanes::sharedEvents).map(Set::copyOf).orElse(Set.of()));
    }

    private void add(int index, TaskEvent event, LaneDraft lane) {
        if (event instanceof TaskEvent.Start) {
            lane.started = index;
        } else if (event instanceof TaskEvent.Finish
                && lane.started != Trace.START) { // a live run may have forgotten the start

            lane.work.add(between(lane.started, index, event.subject()));
        } else if (event instanceof TaskEvent.Stall stall) {
            Wait waited = stall.subject() instanceof FrameStage work ? work.waitedFor(stall.waited()) : stall.waited();
            lane.stalls.add(new Span<>(
                    trace.timeAt(index),
                    trace.timeAt(index) + stall.nanos(),
                    index,
                    new TaskEvent.Stall(stall.subject(), stall.lane(), waited, stall.nanos())));
        }
    }

    private void add(int index, FrameEvent event) {
        int set = event.set();
        if (event instanceof FrameEvent.TakeSet) {
            roleSince[set] = index;
        } else if (event instanceof FrameEvent.MapStaging) {
            int front = index > 0 && trace.get(index - 1).event() instanceof FrameEvent.Swap ? index - 1 : index;
            sets.get(set)
                    .add(between(roleSince[set], front, new Timeline.SetUse(RingState.Role.BACK, event.frame(), set)));
            roleSince[set] = front;
        } else if (event instanceof FrameEvent.UnmapStaging) {
            sets.get(set)
                    .add(between(roleSince[set], index, new Timeline.SetUse(RingState.Role.FRONT, event.frame(), set)));
            if (lastDrawn != Trace.START) {
                gaps.add(between(lastDrawn, index, new FrameStage(Stage.RENDER, event.frame(), set)));
            }
            lastDrawn = index;
        }
    }

    private <T> Span<T> between(int startEvent, int endEvent, T what) {
        return new Span<>(trace.timeAt(startEvent), trace.timeAt(endEvent), Math.max(0, startEvent), what);
    }
}
