package org.splitswap.run.engine.tasks;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.Lane;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.Scheduler;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.runtime.sched.TaskGraph;

/** What a scenario's tasks do: stand in, or cluster, and fail where they are told to. */
record TaskWork(List<TaskSpec> tasks, StandIns standIns, Map<WorkloadSpec, ClusterWork> clusters, DeviceMemory memory)
        implements Scheduler.Work {
    private static final int WARM_UP_TASKS = 120;

    @Override
    public void prepare(Lane lane) {
        Progress.stopIfCancelled();
        standIns.prepare(lane);
        clusters.values().forEach(cluster -> cluster.prepare(lane));
    }

    @Override
    public Scheduler.Attempt attempt(int index, int tries, Lane lane, Optional<Handle> block) {
        TaskSpec task = tasks.get(index);
        Scheduler.Attempt attempt = task.cluster()
                .map(cluster -> requireNonNull(clusters.get(cluster))
                        .attempt(lane, (offset, bytes) -> memory.bufferOf(block.orElseThrow(), offset, bytes)))
                .orElseGet(() -> new Scheduler.Attempt(
                        standIns.job(task.node().nanosOn(lane.kind()), lane, () -> block.map(memory::bufferOf)),
                        () -> true));
        return tries > task.fails() ? attempt : new Scheduler.Attempt(attempt.job(), () -> false);
    }

    /**
     * Runs a made-up graph of empty tasks, unrecorded, that wait, fail and retry. The scheduler's own cold code would
     * otherwise take longer than short tasks do, and be most of what was measured.
     */
    void warmUp(Device device, Policy policy) {
        List<TaskSpec> madeUp = IntStream.range(0, WARM_UP_TASKS)
                .mapToObj(task -> new TaskSpec(
                        new GraphTask(
                                "" + task,
                                Map.of(LaneKind.CPU, 0L, LaneKind.GPU, 0L),
                                task % 5 == 0
                                        ? new GraphTask.NoMemory()
                                        : new GraphTask.FromPool(Sizes.M >> (task % 3)),
                                task < 4 ? List.of() : List.of("" + (task - 4), "" + (task - 3)),
                                0,
                                task < WARM_UP_TASKS - 8 ? 1 : 0),
                        Optional.empty(),
                        task % 2))
                .toList();
        DecisionLog unread = DecisionLog.unread();
        DeviceMemory small =
                new DeviceMemory(PoolLayout.of(Sizes.M, 4 * Sizes.K), OptionalDouble.empty(), true, device, unread);
        new Scheduler(
                        new TaskGraph(madeUp.stream().map(TaskSpec::node).toList()),
                        new SchedulerSettings(policy, 1, 2),
                        new TaskWork(madeUp, standIns, Map.of(), small),
                        small,
                        device,
                        unread,
                        Progress.NONE)
                .run();
    }
}
