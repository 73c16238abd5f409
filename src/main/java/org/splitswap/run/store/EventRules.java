package org.splitswap.run.store;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.TaskRef;

/** What the events of a saved run must refer to. A file that keeps these rules can be stepped through to its end. */
record EventRules(Run run) {
    private static final Set<Wait.Cause> ENDED_BY_A_STAGE =
            EnumSet.of(Wait.Cause.DEPENDENCY, Wait.Cause.BUSY_LANE, Wait.Cause.BUFFER_SET, Wait.Cause.WRONG_SET);

    /** Over a century, and still far from where adding two times would overflow. */
    private static final long LATEST_NANOS = Long.MAX_VALUE / 2;

    static void require(Run run) {
        EventRules rules = new EventRules(run);
        run.map().ifPresent(EventRules::requireClusters);
        run.trace().stateAt(Trace.START).ring().shown().ifPresent(shown -> rules.requireDrawn(shown.frame()));
        for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
            Event event = replayed.entry().event();
            requireTime(replayed.entry().timeNanos());
            if (event instanceof TaskEvent work) {
                rules.check(work);
            } else if (event instanceof GraphEvent change) {
                rules.check(change);
            } else if (event instanceof FrameEvent frame) {
                rules.check(frame);
            } else if (event instanceof PoolEvent.BuddyTest test && test.verdict() == PoolEvent.Verdict.IN_USE) {
                require(
                        replayed.after()
                                .pool()
                                .subtreeAt(test.extent().buddy())
                                .block()
                                .isPresent(),
                        "a buddy that is not in use");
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
            requireSet(work.set());
            lanes = List.of(work.stage().lane());
            Wait waited = event instanceof TaskEvent.Start start
                    ? start.waited()
                    : event instanceof TaskEvent.Stall stall ? stall.waited() : Wait.HOST;
            require(
                    !ENDED_BY_A_STAGE.contains(waited.cause()) || waited.on().orElse(null) instanceof FrameStage,
                    "a wait for no stage");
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
        requireSet(event.set());
        if (event instanceof FrameEvent.Swap || event instanceof FrameEvent.MapStaging) {
            requireDrawn(event.frame());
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

    private void requireSet(int set) {
        require(
                run.map().isPresent() && set >= 0 && set < run.timeline().sets().size(),
                "a buffer set that is not in the scenario");
    }

    private void requireDrawn(int frame) {
        require(run.map().isPresent() && run.map().get().hasFrame(frame), "a frame whose result is missing");
    }

    private static void requireClusters(MapResult map) {
        int clusters = map.outlines().size();
        if (map.frames().stream()
                .flatMap(frame -> frame.largest().stream())
                .anyMatch(count -> count.label() < 0 || count.label() >= clusters)) {
            throw new BadInputException("a frame counts a cluster that is not on the map");
        }
    }

    private static void requireTime(long nanos) {
        require(0 <= nanos && nanos <= LATEST_NANOS, "an impossible time");
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new BadInputException("an event refers to " + what);
        }
    }
}
