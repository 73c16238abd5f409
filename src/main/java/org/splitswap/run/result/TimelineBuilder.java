package org.splitswap.run.result;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.Stage;

/** Pairs up the events of a trace into the spans of a {@link Timeline}. */
final class TimelineBuilder {
    private static final class LaneDraft {
        final List<Span<Subject>> work = new ArrayList<>();
        final List<Span<TaskEvent.Stall>> stalls = new ArrayList<>();
        final Optional<Stage> stage;

        /** The events that started what is under way. Commands that are alike share a queue, and so end in order. */
        final Map<Subject, Deque<Integer>> started = new HashMap<>();

        LaneDraft(Optional<Stage> stage) {
            this.stage = stage;
        }
    }

    private final Trace<RunState> trace;
    private final Map<String, LaneDraft> lanes = new LinkedHashMap<>();
    private final List<List<Span<Timeline.SetUse>>> sets = new ArrayList<>();
    private final List<Integer> roleSince = new ArrayList<>();
    private final HostSpans.Builder host;
    private final DisplaySpans.Builder display;
    private RingState ring;
    private final List<Span<FrameStage>> gaps = new ArrayList<>();
    private final List<Span<Event>> incidents = new ArrayList<>();
    private final Optional<IdleLanes> idle;
    private final boolean plainRing;
    private int lastDrawn = Trace.START;

    TimelineBuilder(Trace<RunState> trace, Scenario scenario) {
        this.trace = trace;
        plainRing = scenario.ring().filter(RingSettings::isPlainRing).isPresent();
        idle = scenario.tasks().map(tasks -> new IdleLanes(tasks, trace));
        if (scenario.pipeline().isPresent()) {
            Stream.of(Stage.values()).forEach(stage -> lanes.put(stage.lane(), new LaneDraft(Optional.of(stage))));
        }
        scenario.tasks()
                .ifPresent(tasks -> tasks.scheduler()
                        .laneNames()
                        .forEach(name -> lanes.put(name, new LaneDraft(Optional.empty()))));
        host = new HostSpans.Builder(trace);
        display = new DisplaySpans.Builder(trace);
        ring = trace.stateAt(Trace.START).ring();
        growSets();
    }

    Timeline build() {
        for (int index = 0; index < trace.size(); index++) {
            Entry entry = trace.get(index);
            add(index, entry.event());
            host.add(index, entry);
            followRoles(index, entry.event());
        }
        DisplaySpans shown = display.build();
        // A live run goes on, but otherwise a set may keep its role to the end: on screen, or with a frame that is
        // never drawn.
        if (host.hasEnded() || !shown.isEmpty()) {
            IntStream.range(0, sets.size())
                    .forEach(set -> endRole(set, ring.sets().get(set), trace.last()));
        }
        List<Timeline.LaneSpans> built = lanes();
        return new Timeline(
                built,
                sets.stream().map(Track::new).toList(),
                new Track<>(gaps),
                new Track<>(incidents),
                host.build(),
                shown,
                trace.timeAt(trace.last()),
                FrameStats.of(built, sets.size(), plainRing),
                idle.map(IdleLanes::sharedEvents).map(Set::copyOf).orElse(Set.of()));
    }

    private List<Timeline.LaneSpans> lanes() {
        List<Timeline.LaneSpans> first = new ArrayList<>();
        List<Timeline.LaneSpans> further = new ArrayList<>();
        lanes.forEach((name, lane) -> {
            List<Track<Subject>> layers = Layers.of(lane.work);
            first.add(new Timeline.LaneSpans(
                    name,
                    lane.stage,
                    layers.get(0),
                    new Track<>(idle.flatMap(all -> all.stallsOf(name)).orElse(lane.stalls))));
            layers.stream()
                    .skip(1)
                    .forEach(work ->
                            further.add(new Timeline.LaneSpans(name, lane.stage, work, new Track<>(List.of()))));
        });
        first.addAll(further);
        return List.copyOf(first);
    }

    private void add(int index, Event event) {
        if (event instanceof TaskEvent task) {
            add(index, task, lanes.computeIfAbsent(task.lane(), name -> new LaneDraft(Optional.empty())));
        } else if (isIncident(event)) {
            incidents.add(between(trace, index, index, event));
        } else if (event instanceof FrameEvent.UnmapStaging drawn) {
            endGap(index, drawn.frame(), drawn.set());
        } else if (event instanceof DisplayEvent change) {
            display.add(index, change);
            if (change instanceof DisplayEvent.Show) {
                endGap(index, change.frame(), change.set());
            }
        }
    }

    private boolean isIncident(Event event) {
        return event instanceof Hazard
                || event instanceof HostEvent.Deadlocks
                || (event instanceof FrameEvent.Incident
                        && !(event instanceof FrameEvent.Tick || event instanceof FrameEvent.NewBuffers))
                || (event instanceof PoolEvent.OutOfMemory && !sets.isEmpty());
    }

    private void add(int index, TaskEvent event, LaneDraft lane) {
        if (event instanceof TaskEvent.Start) {
            lane.started
                    .computeIfAbsent(event.subject(), subject -> new ArrayDeque<>(1))
                    .add(index);
        } else if (event instanceof TaskEvent.Finish) {
            Deque<Integer> starts = lane.started.get(event.subject());
            if (starts != null) { // a live run may have forgotten the start
                lane.work.add(between(trace, starts.remove(), index, event.subject()));
                if (starts.isEmpty()) {
                    lane.started.remove(event.subject());
                }
            }
        } else if (event instanceof TaskEvent.Stall stall) {
            Wait waited = stall.subject() instanceof FrameStage work ? work.waitedFor(stall.waited()) : stall.waited();
            lane.stalls.add(new Span<>(
                    trace.timeAt(index),
                    trace.timeAt(index) + stall.nanos(),
                    index,
                    new TaskEvent.Stall(stall.subject(), stall.lane(), waited, stall.nanos())));
        }
    }

    private void endGap(int index, int frame, int set) {
        if (lastDrawn != Trace.START) {
            gaps.add(between(trace, lastDrawn, index, new FrameStage(Stage.RENDER, frame, set)));
        }
        lastDrawn = index;
    }

    /** A set's turn ends when its role changes, or the frame for which it has that role. */
    private void followRoles(int index, Event event) {
        List<RingState.SetState> before = ring.sets();
        ring = ring.apply(event);
        growSets();
        for (int set = 0; set < sets.size(); set++) {
            RingState.SetState now = ring.sets().get(set);
            if (set >= before.size()) {
                roleSince.set(set, index);
            } else if (before.get(set).role() != now.role() || before.get(set).frame() != now.frame()) {
                endRole(set, before.get(set), index);
            }
        }
    }

    private void endRole(int set, RingState.SetState state, int index) {
        if (state.role() != RingState.Role.FREE) {
            sets.get(set)
                    .add(between(
                            trace, roleSince.get(set), index, new Timeline.SetUse(state.role(), state.frame(), set)));
        }
        roleSince.set(set, index);
    }

    private void growSets() {
        while (sets.size() < ring.sets().size()) {
            sets.add(new ArrayList<>());
            roleSince.add(Trace.START);
        }
    }

    static <T> Span<T> between(Trace<RunState> trace, int startEvent, int endEvent, T what) {
        return new Span<>(trace.timeAt(startEvent), trace.timeAt(endEvent), Math.max(0, startEvent), what);
    }
}
