package org.splitswap.run.store;

import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.TaskRef;

/** What the events of a saved run must refer to. A file that keeps these rules can be stepped through to its end. */
record EventRules(Run run, LoopRules loop) {
    /** Over a century, and still far from where adding two times would overflow. */
    private static final long LATEST_NANOS = Long.MAX_VALUE / 2;

    static void require(Run run) {
        if (run.launch().isPresent()) {
            LaunchRules.require(run);
            return;
        }
        EventRules rules = new EventRules(run, new LoopRules(run));
        run.map().ifPresent(EventRules::requireClusters);
        rules.loop.check(run.trace().stateAt(Trace.START).ring());
        AllocatorSchema allocator = AllocatorSchema.of(run.layout().allocator());
        PoolView pool = run.trace().stateAt(Trace.START).pool();
        for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
            Event event = replayed.entry().event();
            requireTime(replayed.entry().timeNanos());
            Call.of(replayed.entry()).ifPresent(rules.loop::check);
            if (event instanceof TaskEvent work) {
                rules.check(work);
            } else if (event instanceof GraphEvent change) {
                rules.check(change);
            } else if (event instanceof FrameEvent frame) {
                rules.check(frame);
            } else if (event instanceof HostEvent host) {
                rules.loop.check(host);
            } else if (event instanceof DisplayEvent display) {
                rules.loop.check(display);
            } else if (event instanceof Hazard hazard) {
                rules.loop.check(hazard);
            } else if (event instanceof PoolEvent change) {
                allocator.check(change, pool, replayed.after().pool());
                pool = replayed.after().pool();
            }
        }
    }

    private void check(TaskEvent event) {
        requireTime(
                event instanceof TaskEvent.Stall idle
                        ? idle.nanos()
                        : event instanceof TaskEvent.Finish end ? end.nanos() : 0);
        List<String> lanes = List.of(DeviceMemory.COPY_LANE);
        if (event.subject() instanceof TaskRef task) {
            requireTask(task);
            lanes = run.tasks().orElseThrow().settings().laneNames();
        } else if (event.subject() instanceof FrameStage work) {
            loop.requireCommand(work);
            lanes = List.of(work.stage().lane());
            loop.check(
                    event instanceof TaskEvent.Start start
                            ? start.waited()
                            : event instanceof TaskEvent.Stall stall ? stall.waited() : Wait.HOST);
        } else {
            require(event.subject() instanceof BlockCopy, "work that runs on no lane");
        }
        require(
                lanes.contains(event.lane()),
                event.lane().isBlank() ? "a lane with no name" : "a lane that its work cannot run on");
    }

    private void check(GraphEvent event) {
        GraphTask task = requireTask(event.task());
        if (event instanceof GraphEvent.Place place) {
            place.runnerUp().ifPresent(this::requireTask);
            require(task.kinds().contains(place.kind()), "a lane that its work cannot run on");
        } else if (event instanceof GraphEvent.WaitForMemory wait && wait.shortage() instanceof GraphEvent.InUse) {
            require(event.task().blockName().isPresent(), "a reserved block with no name");
        }
    }

    private void check(FrameEvent event) {
        loop.requireSet(event.set());
        if (event instanceof FrameEvent.Swap || event instanceof FrameEvent.MapStaging) {
            loop.requireDrawn(event.frame());
        } else if (event instanceof FrameEvent.StalePick pick) {
            MapResult map = run.map().orElseThrow();
            require(
                    !map.labelsAreFeatures()
                            || Math.max(pick.right(), pick.picked())
                                    < map.atlas().names().size(),
                    "a cluster that is not on the map");
        }
    }

    private GraphTask requireTask(TaskRef task) {
        require(
                task.index() >= 0
                        && task.index()
                                < run.tasks().map(tasks -> tasks.graph().size()).orElse(0),
                "a task that is not in the scenario");
        return run.tasks().orElseThrow().graph().task(task.index());
    }

    private static void requireClusters(MapResult map) {
        int clusters = map.outlines().size();
        if (map.frames().stream()
                .flatMap(frame -> frame.largest().stream())
                .anyMatch(count -> count.label() < 0 || count.label() >= clusters)) {
            throw new BadInputException("a frame counts a cluster that is not on the map");
        }
    }

    static void requireTime(long nanos) {
        require(0 <= nanos && nanos <= LATEST_NANOS, "an impossible time");
    }

    static void require(boolean holds, String what) {
        if (!holds) {
            throw new BadInputException("an event refers to " + what);
        }
    }
}
