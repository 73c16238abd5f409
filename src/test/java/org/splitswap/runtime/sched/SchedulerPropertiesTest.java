package org.splitswap.runtime.sched;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class SchedulerPropertiesTest {
    private static final PoolLayout LAYOUT = PoolLayout.of(256 * Sizes.K, 4 * Sizes.K);

    @Property(seed = "6", tries = 200)
    void randomGraphsKeepTheRulesOnTheModel(@ForAll long seed, @ForAll Policy policy, @ForAll boolean cancel) {
        check(TestDevices.MODEL, new Random(seed), policy, cancel);
    }

    @ParameterizedTest
    @EnumSource(Policy.class)
    @Tag("slow")
    void randomGraphsKeepTheRulesOnOpenCl(Policy policy) {
        IntStream.range(0, 4)
                .forEach(seed ->
                        check(TestDevices.OPENCL, new Random(seed + 10L * policy.ordinal()), policy, seed == 3));
    }

    private static void check(TestDevices backend, Random random, Policy policy, boolean cancel) {
        TaskGraph graph = randomGraph(random);
        int[] fails = random.ints(graph.size(), -8, 3).toArray();
        int cancelAt = cancel ? random.nextInt(graph.size()) : -1;
        TraceBuilder<Integer> traceBuilder = new TraceBuilder<>(0, (state, event) -> state);
        DecisionLog log = new DecisionLog(traceBuilder);
        GraphState end;
        try (Device device = backend.open()) {
            DeviceMemory memory = new DeviceMemory(
                    LAYOUT,
                    random.nextBoolean() ? OptionalDouble.of(random.nextDouble()) : OptionalDouble.empty(),
                    true,
                    device,
                    log);
            memory.pool().allocate(new BlockRequest("R", 4 * Sizes.K, true, 0));
            IntStream.range(0, 12).mapToObj(i -> (Handle) memory.pool().allocate("old", 16 * Sizes.K)).toList().stream()
                    .filter(handle -> random.nextInt(3) > 0)
                    .forEach(memory.pool()::free);
            long freeBefore = memory.pool().view().freeBytes();
            Buffer spare = device.allocate(64);
            end = new Scheduler(
                            graph,
                            new SchedulerSettings(policy, 1 + random.nextInt(3), 1 + random.nextInt(2)),
                            (task, tries, lane, block) -> {
                                if (task == cancelAt) {
                                    Thread.currentThread().interrupt();
                                }
                                Command work = lane.onDevice()
                                        ? new Command.Clear(
                                                block.map(memory::bufferOf).orElse(spare))
                                        : new Command.OnHost(() -> {});
                                return new Scheduler.Attempt(
                                        new Job(List.of(work), graph.task(task).nanosOn(lane.kind())),
                                        () -> tries > fails[task]);
                            },
                            memory,
                            device,
                            log,
                            Progress.NONE)
                    .run();
            assertThat(!Thread.interrupted() || cancel).isTrue();
            assertThat(memory.pool().view().freeBytes())
                    .as("all task memory comes back")
                    .isEqualTo(freeBefore);
        }
        checkTrace(graph, traceBuilder.seal());
        for (int task = 0; task < graph.size(); task++) {
            boolean ancestorFailed = graph.predecessors(task).stream()
                    .map(end::of)
                    .anyMatch(List.of(TaskState.FAILED, TaskState.BLOCKED)::contains);
            List<TaskState> allowed = new ArrayList<>(
                    ancestorFailed ? List.of(TaskState.BLOCKED) : List.of(TaskState.DONE, TaskState.FAILED));
            allowed.addAll(cancel ? List.of(TaskState.CANCELLED) : List.of());
            assertThat(end.of(task)).isIn(allowed);
        }
    }

    /** Walks the sealed trace with a plain list of what is running and of what is allocated. */
    private static void checkTrace(TaskGraph graph, Trace<Integer> trace) {
        Set<Integer> done = new HashSet<>();
        Map<String, Subject> running = new HashMap<>();
        Map<Handle, Block> live = new HashMap<>();
        for (int index = 0; index < trace.size(); index++) {
            Event event = trace.get(index).event();
            assertThat(trace.timeAt(index)).isGreaterThanOrEqualTo(trace.timeAt(index - 1));
            if (event instanceof TaskEvent.Start start) {
                if (start.subject() instanceof TaskRef task) {
                    assertThat(done.containsAll(graph.predecessors(task.index())))
                            .as("dependencies end first")
                            .isTrue();
                    task.blockName()
                            .ifPresent(block -> assertThat(running.values())
                                    .noneMatch(other -> other.blockName().equals(task.blockName())));
                }
                assertThat(running.put(start.lane(), start.subject()))
                        .as("a lane runs one at a time")
                        .isNull();
            } else if (event instanceof TaskEvent.Finish finish) {
                assertThat(running.remove(finish.lane())).isEqualTo(finish.subject());
            } else if (event instanceof GraphEvent.Done success) {
                done.add(success.task().index());
            } else if (event instanceof PoolEvent.OnBlock change) {
                Block block = change.block();
                live.remove(block.handle());
                assertThat(live.values())
                        .noneMatch(other -> other.offset() < block.extent().end()
                                && block.offset() < other.extent().end());
                assertThat(!(event instanceof PoolEvent.Moved) || block.name().equals("old"))
                        .as("only idle blocks move")
                        .isTrue();
                assertThat(event instanceof PoolEvent.Allocate && running.containsKey("copy"))
                        .as("allocation pauses")
                        .isFalse();
                if (!(event instanceof PoolEvent.Free)) {
                    live.put(block.handle(), block);
                }
            }
        }
        assertThat(running).isEmpty();
    }

    private static TaskGraph randomGraph(Random random) {
        List<GraphTask> tasks = new ArrayList<>();
        for (int task = 0; task < 25; task++) {
            Map<LaneKind, Long> times = new EnumMap<>(LaneKind.class);
            random.ints(2, 0, 2).forEach(kind -> times.put(LaneKind.values()[kind], 1000L * random.nextInt(5)));
            GraphTask.Need need = List.of(
                            new GraphTask.NoMemory(),
                            new GraphTask.Reserved("R"),
                            new GraphTask.FromPool(4 * Sizes.K << random.nextInt(6)),
                            new GraphTask.FromPool(1 + random.nextInt(150_000)))
                    .get(random.nextInt(4));
            List<String> after = random.ints(task == 0 ? 0 : random.nextInt(3), 0, Math.max(1, task))
                    .mapToObj(before -> "t" + before)
                    .toList();
            tasks.add(new GraphTask("t" + task, times, need, after, random.nextInt(2), random.nextInt(3)));
        }
        Collections.shuffle(tasks, random);
        return new TaskGraph(tasks);
    }
}
