package org.splitswap.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Sizes;

/** Values at the ends of their ranges, and settings that are left out. */
class WorkflowLimitsTest {
    private static final Workflow.Body NOTHING = memory -> {};

    @Test
    void everyPriorityKeepsItsPlace() {
        List<Integer> order = new CopyOnWriteArrayList<>();
        Workflow workflow = new Workflow(64);
        for (int priority : new int[] {Integer.MIN_VALUE, 0, Integer.MAX_VALUE, -1}) {
            workflow.add("p" + priority, memory -> order.add(priority)).priority(priority);
        }
        workflow.run(Workflow.Policy.LEAST_LOADED, 1);
        assertThat(order).containsExactly(Integer.MAX_VALUE, 0, -1, Integer.MIN_VALUE);
    }

    @ParameterizedTest
    @EnumSource(Workflow.Policy.class)
    void aTaskWithOnlyAGpuTimeRunsOnAStreamAndNeverForFree(Workflow.Policy policy) {
        Workflow workflow = new Workflow(64);
        workflow.add("a", NOTHING).gpuTime(Duration.ofMillis(7));
        workflow.add("b", NOTHING).gpuTime(Duration.ofMillis(7));
        assertThat(workflow.simulate(policy, 1, 2).get("b"))
                .returns("stream 0", Workflow.Result::lane)
                .returns(Duration.ofMillis(14), Workflow.Result::end);
        assertThat(workflow.simulate(policy, 0, 1).get("b").end()).isEqualTo(Duration.ofMillis(14));
        assertThat(workflow.run(policy, 1).get("b").state()).isEqualTo(Workflow.State.DONE);
    }

    @Test
    void theHeapFollowsWhatTasksUseAndNotThePoolsSize() {
        Workflow workflow = new Workflow(Sizes.G << 6);
        List<Integer> seen = new CopyOnWriteArrayList<>();
        workflow.add("write", memory -> seen.add(memory.putInt(0, 0x01020304).array().length))
                .memory(24);
        workflow.add("read", memory -> seen.add((int) memory.get(0))).memory(24).after("write");
        workflow.run(Workflow.Policy.LEAST_LOADED, 1);
        assertThat(seen).containsExactly(24, 1);
    }

    @Test
    void tasksThatRunAtOnceKeepTheirOwnBytes() {
        Workflow workflow = new Workflow(4096);
        Random random = new Random(3);
        IntStream.range(0, 200)
                .forEach(task -> workflow.add("t" + task, memory -> {
                            IntStream.range(0, memory.capacity()).forEach(at -> memory.put(at, (byte) task));
                            Thread.yield();
                            assertThat(IntStream.range(0, memory.capacity()))
                                    .allMatch(at -> memory.get(at) == (byte) task);
                        })
                        .memory(1 + random.nextInt(1500)));
        assertThat(workflow.run(Workflow.Policy.ROUND_ROBIN, 4).values())
                .allMatch(result -> result.state() == Workflow.State.DONE);
    }

    @Test
    void anyThrowableFailsItsTaskAndNoOther() {
        Workflow workflow = new Workflow(64);
        workflow.add("deep", memory -> {
            throw new StackOverflowError();
        });
        workflow.add("restless", memory -> Thread.currentThread().interrupt());
        workflow.add("other", memory -> Thread.sleep(1));
        Map<String, Workflow.Result> results = workflow.run(Workflow.Policy.LEAST_LOADED, 1);
        assertThat(results.get("deep").failure()).containsInstanceOf(StackOverflowError.class);
        assertThat(results.get("other").state()).isEqualTo(Workflow.State.DONE);
    }

    @Test
    void anyNumberOfLanesAndRetriesWillDo() {
        Workflow workflow = new Workflow(64);
        assertThat(workflow.run(Workflow.Policy.LEAST_LOADED, 1)).isEmpty();
        workflow.add("a", NOTHING).retries(Integer.MAX_VALUE).cpuTime(Duration.ofDays(1));
        assertThat(workflow.simulate(Workflow.Policy.ROUND_ROBIN, Integer.MAX_VALUE, Integer.MAX_VALUE)
                        .get("a")
                        .end())
                .isEqualTo(Duration.ofDays(1));
        assertThat(workflow.run(Workflow.Policy.ROUND_ROBIN, Integer.MAX_VALUE)
                        .get("a")
                        .lane())
                .isEqualTo("worker 0");
    }

    @Test
    void timesThatTheClockCannotHoldAreRefused() {
        Workflow workflow = new Workflow(64);
        Duration twoCenturies = Duration.ofDays(200 * 365);
        Workflow.Task first = workflow.add("a", NOTHING).cpuTime(twoCenturies);
        workflow.add("b", NOTHING).cpuTime(twoCenturies).after("a");
        assertThatThrownBy(() -> first.gpuTime(twoCenturies.multipliedBy(2)))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> workflow.simulate(Workflow.Policy.CRITICAL_PATH, 0, 1))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("292 years");
    }

    @Test
    void aRefusalTellsContiguousFromScattered() {
        MemoryPool pool = new MemoryPool(64, 16, 64);
        List<MemoryPool.Lease> quarters = Stream.of("a", "b", "c", "d")
                .map(name -> pool.allocate(name, 16).orElseThrow())
                .toList();
        quarters.get(1).close();
        quarters.get(2).close();
        assertThatThrownBy(() -> pool.allocate("e", 32).orElseThrow())
                .hasMessageStartingWith("32 B is free and contiguous, from 16 to 48, but it is not one aligned block");
    }
}
