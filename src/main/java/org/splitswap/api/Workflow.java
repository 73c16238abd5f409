package org.splitswap.api;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.host.HostDevice;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.Scheduler;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.runtime.sched.TaskGraph;

/**
 * A graph of tasks that share a buddy pool. It can be run on real threads, or simulated on workers and device streams.
 *
 * <p>One thread at a time may build a workflow. Once it is built, any number of threads may run or simulate it at once:
 * each call has a pool and threads of its own. Everything that a task does happens before the tasks after it start, and
 * before {@link #run} returns.
 */
public final class Workflow {
    /** How ready tasks are ordered, after their priority, and which idle lane each gets. */
    public enum Policy {
        LEAST_LOADED,
        GPU_FIRST,
        CPU_FIRST,
        ROUND_ROBIN,
        SHORTEST_FIRST,
        CRITICAL_PATH
    }

    /** How a task ended. A task is blocked when an ancestor failed. */
    public enum State {
        DONE,
        FAILED,
        BLOCKED,
        CANCELLED
    }

    /** A task's work. It fails by throwing. */
    @FunctionalInterface
    public interface Body {
        /** {@code memory} is the task's block, with whatever was left in it, and is its own until this returns. */
        void run(ByteBuffer memory) throws Exception;
    }

    /**
     * What became of a task.
     *
     * @param lane where its last try ran, such as "worker 0"; empty if it never started
     * @param start of its last try, from the start of the workflow
     * @param failure what its last try threw, or why it could never get its memory
     */
    public record Result(
            State state, int tries, String lane, Duration start, Duration end, Optional<Throwable> failure) {}

    /** A task of a workflow. Each method changes it and returns it. */
    public static final class Task {
        private final String name;
        private final Body body;
        private final List<String> after = new ArrayList<>();
        private final Map<LaneKind, Long> nanos = new EnumMap<>(LaneKind.class);
        private GraphTask.Need need = new GraphTask.NoMemory();
        private int priority;
        private int retries;

        private Task(String name, Body body) {
            this.name = name;
            this.body = body;
        }

        public Task after(String... names) {
            after.addAll(List.of(names));
            return this;
        }

        /** Takes so many bytes from the pool before it starts, and returns them when it ends. */
        public Task memory(long bytes) {
            require(bytes >= 1 && bytes <= Limits.POOL_BYTES, "a task's memory must be from 1 byte to 1T");
            need = new GraphTask.FromPool(bytes);
            return this;
        }

        /** The higher, the sooner. */
        public Task priority(int level) {
            priority = level;
            return this;
        }

        public Task retries(int count) {
            require(count >= 0, "retries cannot be negative");
            retries = count;
            return this;
        }

        /** How long it takes on a worker: in a simulation, and as policies expect of a real run. */
        public Task cpuTime(Duration time) {
            return time(LaneKind.CPU, time);
        }

        /**
         * Lets a simulation put it on a stream, where it takes this long. With no {@link #cpuTime} it runs only there or, where
         * there are no streams, on a worker with this time.
         */
        public Task gpuTime(Duration time) {
            return time(LaneKind.GPU, time);
        }

        private Task time(LaneKind kind, Duration time) {
            require(!time.isNegative(), "a time cannot be negative");
            require(time.compareTo(LONGEST) <= 0, TOO_LONG);
            nanos.put(kind, time.toNanos());
            return this;
        }

        private GraphTask node(boolean streams) {
            long onWorker = nanos.getOrDefault(LaneKind.CPU, nanos.getOrDefault(LaneKind.GPU, 0L));
            return new GraphTask(
                    name,
                    streams && !nanos.isEmpty() ? nanos : Map.of(LaneKind.CPU, onWorker),
                    need,
                    after,
                    priority,
                    retries);
        }
    }

    /** The clock counts nanoseconds in a {@code long}. */
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);

    private static final String TOO_LONG = "the tasks' times must add up to less than 292 years";

    private final PoolLayout layout;
    private final List<Task> tasks = new ArrayList<>();

    /** A workflow whose pool has so many bytes, in blocks of up to 1G. Only the bytes that tasks use take heap. */
    public Workflow(long poolBytes) {
        layout = MemoryPool.layout(poolBytes, 1, HostDevice.MAX_BUFFER_BYTES);
    }

    public Task add(String name, Body body) {
        Task task = new Task(requireNonNull(name, "a task needs a name"), requireNonNull(body, "a task needs a body"));
        tasks.add(task);
        return task;
    }

    /**
     * Runs the tasks on real threads, and returns each one's result by name, with measured times. An interrupt cancels
     * those that have not started and waits for the rest; the thread stays interrupted.
     *
     * @throws IllegalArgumentException if a name is repeated or unknown, or the tasks form a cycle
     */
    public Map<String, Result> run(Policy policy, int workers) {
        Map<Integer, Throwable> failures = new ConcurrentHashMap<>();
        try (Device device = new HostDevice()) {
            return schedule(
                    device, graph(0), settings(policy, 0, workers), failures, memory -> (task, tries, lane, block) -> {
                        ByteBuffer bytes = block.map(memory::bufferOf)
                                .map(HostDevice::memoryOf)
                                .orElse(ByteBuffer.allocate(0));
                        failures.remove(task);
                        Command work = new Command.OnHost(() -> {
                            try {
                                tasks.get(task).body.run(bytes);
                            } catch (Throwable e) {
                                failures.put(task, e);
                            }
                        });
                        return new Scheduler.Attempt(new Job(List.of(work), 0), () -> !failures.containsKey(task));
                    });
        }
    }

    /** The same on a virtual clock, with the stated times. No body runs, and the result is the same on every machine. */
    public Map<String, Result> simulate(Policy policy, int streams, int workers) {
        TaskGraph graph = graph(streams);
        try (Device device = ModelDevice.BACKEND.open()) {
            return schedule(
                    device,
                    graph,
                    settings(policy, streams, workers),
                    Map.of(),
                    memory -> (task, tries, lane, block) -> new Scheduler.Attempt(
                            new Job(List.of(), graph.task(task).nanosOn(lane.kind())), () -> true));
        }
    }

    private TaskGraph graph(int streams) {
        List<GraphTask> nodes =
                tasks.stream().map(task -> task.node(streams > 0)).toList();
        Duration total = nodes.stream()
                .map(node ->
                        Duration.ofNanos(Collections.max(node.expectedNanos().values())))
                .reduce(Duration.ZERO, Duration::plus);
        require(total.compareTo(LONGEST) <= 0, TOO_LONG);
        return new TaskGraph(nodes);
    }

    /** Lanes beyond one of each kind for each task would never be used, and every worker is a thread. */
    private SchedulerSettings settings(Policy policy, int streams, int workers) {
        require(workers >= 1, "a workflow needs at least one worker");
        require(streams >= 0, "the number of streams cannot be negative");
        return new SchedulerSettings(
                org.splitswap.runtime.sched.Policy.valueOf(policy.name()),
                Math.min(streams, tasks.size()),
                Math.min(workers, tasks.size()));
    }

    private Map<String, Result> schedule(
            Device device,
            TaskGraph graph,
            SchedulerSettings settings,
            Map<Integer, Throwable> failures,
            Function<DeviceMemory, Scheduler.Work> work) {
        TraceBuilder<Integer> traceBuilder = new TraceBuilder<>(0, (state, event) -> state);
        DecisionLog log = new DecisionLog(traceBuilder);
        DeviceMemory memory = new DeviceMemory(layout, OptionalDouble.empty(), true, device, log);

        GraphState end = new Scheduler(graph, settings, work.apply(memory), memory, device, log, Progress.NONE).run();
        return WorkflowResults.of(graph, layout, traceBuilder.seal(), end, failures);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
