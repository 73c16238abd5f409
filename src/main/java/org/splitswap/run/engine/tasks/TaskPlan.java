package org.splitswap.run.engine.tasks;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.map.Workload;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.Scheduler;
import org.splitswap.runtime.sched.TaskGraph;

/** A scenario's tasks with their data loaded, so that every time and size is known. */
public record TaskPlan(TasksSpec spec, TaskGraph graph, Map<WorkloadSpec, Workload> workloads) {
    /** {@code workloads} has the data of every task that clusters. */
    public static TaskPlan of(TasksSpec spec, Map<WorkloadSpec, Workload> workloads) {
        List<GraphTask> tasks = spec.tasks().stream()
                .map(task -> task.cluster()
                        .map(cluster -> sized(task.node(), requireNonNull(workloads.get(cluster))))
                        .orElse(task.node()))
                .toList();
        return new TaskPlan(spec, new TaskGraph(tasks), workloads);
    }

    /** A cluster task needs at least room for its buffers, and is expected to take what the cost table says. */
    private static GraphTask sized(GraphTask task, Workload workload) {
        long layout = ClusterWork.layout(workload).bytes();
        GraphTask.Need need = task.need() instanceof GraphTask.Reserved
                ? task.need()
                : new GraphTask.FromPool(
                        Math.max(layout, task.need() instanceof GraphTask.FromPool own ? own.bytes() : 0));
        return new GraphTask(
                task.name(),
                task.kinds().stream()
                        .collect(Collectors.toMap(kind -> kind, kind -> ClusterWork.modelNanos(workload, kind))),
                need,
                task.after(),
                task.priority(),
                task.retries());
    }

    /** Every size that a task asks of the pool. */
    public LongStream requests() {
        return IntStream.range(0, graph.size())
                .mapToObj(task -> graph.task(task).need())
                .flatMapToLong(need ->
                        need instanceof GraphTask.FromPool own ? LongStream.of(own.bytes()) : LongStream.empty());
    }

    /** With room for the largest request on every lane, no task ever waits for memory. */
    public LongStream roomForAll() {
        long largest = requests().max().orElse(0);
        return requests().limit(spec.scheduler().laneNames().size()).map(request -> largest);
    }

    public long stagingBytes() {
        return workloads.values().stream()
                .mapToLong(workload ->
                        workload.stagingBytes(spec.scheduler().laneNames().size()))
                .sum();
    }

    public long longestStandInNanos() {
        return spec.tasks().stream()
                .filter(task -> task.cluster().isEmpty())
                .mapToLong(task -> Collections.max(task.node().expectedNanos().values()))
                .max()
                .orElse(0);
    }

    public void run(Device device, DeviceMemory memory, DecisionLog log, Progress progress) {
        requireReservedBlocks(memory.pool().view());
        progress.report("Preparing the tasks", Progress.UNKNOWN);
        StandIns standIns = new StandIns(device);
        Map<WorkloadSpec, ClusterWork> clusters = new LinkedHashMap<>();
        workloads.forEach((key, workload) -> clusters.put(key, new ClusterWork(workload, device)));
        TaskWork work = new TaskWork(spec.tasks(), standIns, clusters, memory);
        if (device.info().isMeasured()) {
            memory.prepare();
            work.warmUp(device, spec.scheduler().policy());
        }
        new Scheduler(graph, spec.scheduler(), work, memory, device, log, progress).run();
        Progress.stopIfCancelled();
    }

    private void requireReservedBlocks(PoolView pool) {
        Map<String, Block> reserved =
                pool.blocks().stream().filter(Block::reserved).collect(Collectors.toMap(Block::name, block -> block));
        for (TaskSpec task : spec.tasks()) {
            if (task.node().need() instanceof GraphTask.Reserved shared) {
                long needed = task.cluster()
                        .map(workloads::get)
                        .map(workload -> ClusterWork.layout(workload).bytes())
                        .orElse(1L);
                Block block = reserved.get(shared.block());
                if (block == null) {
                    throw new BadInputException(
                            "%s needs the reserved block %s, which ran out of memory in this pool; use a larger pool"
                                    .formatted(task.node().name(), shared.block()));
                }
                if (block.size() < needed) {
                    throw new BadInputException("%s needs the reserved block %s to hold at least %s"
                            .formatted(task.node().name(), shared.block(), Sizes.format(needed)));
                }
            }
        }
    }
}
