package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.show.narrate.EventType;

class TaskRunTest {
    @Test
    void everyOtherPolicySchedulesTheExampleDifferently() {
        Scenario example = Examples.load("policies");
        SchedulerSettings usual = example.tasks().orElseThrow().scheduler();
        Stream<List<String>> schedules = Stream.of(Policy.values())
                .map(policy -> schedule(new Runner(Runs.NO_OPENCL)
                        .run(
                                example.withScheduler(new SchedulerSettings(policy, usual.streams(), usual.workers())),
                                DeviceChoice.MODEL,
                                Progress.NONE)));

        assertThat(schedules).hasSize(6).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            least-loaded | a stream 0 @0, b worker 0 @0, c worker 0 @2
            gpu-first | a stream 0 @0, b worker 0 @0, c worker 0 @2
            cpu-first | a worker 0 @0, b stream 0 @0, c stream 0 @1
            round-robin | a stream 0 @0, b worker 0 @0, c worker 0 @2
            shortest-first | b stream 0 @0, a worker 0 @0, c stream 0 @1
            critical-path | c worker 0 @0, a stream 0 @0, b stream 0 @3
            """)
    void eachPolicyFollowsItsRule(String policy, String expected) {
        Run run = Runs.modelled("""
                scheduler: {policy: %s, streams: 1, workers: 1}
                tasks:
                - {name: a, time: {cpu: 6ms, gpu: 3ms}}
                - {name: b, time: {cpu: 2ms, gpu: 1ms}}
                - {name: c, time: {cpu: 4ms, gpu: 9ms}}""".formatted(policy));
        assertThat(schedule(run)).containsExactlyInAnyOrder(expected.split(", "));
    }

    @Test
    void priorityComesBeforeThePolicysOrder() {
        Run run = Runs.modelled(
                "{scheduler: {policy: shortest-first, streams: 0, workers: 1}, tasks: [{name: a, time: 1ms}, {name: b, time: 5ms, priority: 1}]}");

        assertThat(schedule(run)).containsExactly("b worker 0 @0", "a worker 0 @5");
        assertThat(Runs.sentence(run, EventType.PLACE)).contains("before a, by its higher priority (1 against 0)");
    }

    @Test
    void aWaitForMemoryIsPutDownToTheTaskThatMadeRoomAndNotToOneThatEndedWithIt() {
        Run run = Runs.example("waiting-for-memory");

        assertThat(Runs.sentence(run, EventType.STALL)).endsWith("Second, has no memory until First ends.");
    }

    @Test
    void aTaskThatWaitsForMemoryHoldsNoLaneAndIsOvertaken() {
        Run run = Runs.example("waiting-for-memory");

        assertThat(schedule(run))
                .contains("Small stream 1 @0", "Second stream 1 @6", "Sort worker 0 @0", "Scan worker 1 @3");
        assertThat(run.timeline()
                        .lanes()
                        .get(1)
                        .stalls()
                        .spans()
                        .get(0)
                        .what()
                        .waited()
                        .cause())
                .isEqualTo(Wait.Cause.MEMORY);
        assertThat(run.leaks()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void aFailureBlocksItsDescendantsAndNothingElse(TestDevices backend) {
        Run run = new Runner(Runs.inThisProcess())
                .run(Examples.load("failures"), DeviceChoice.parse(backend.option()), Progress.NONE);

        assertThat(IntStream.range(0, 7).mapToObj(run.end().graph()::of).map(Keywords::of))
                .containsExactly("done", "done", "failed", "failed", "done", "blocked", "blocked");
        assertThat(run.tasks().orElseThrow().tries(1)).hasSize(2);
        assertThat(Runs.sentence(run, EventType.DEADLOCK)).contains("greedy asks for 200M", "Cache holds 128M");
        assertThat(Runs.sentence(run, EventType.START).contains("dummy job")).isEqualTo(backend == TestDevices.OPENCL);
    }

    /** A cluster task fails if its labels are not the twin's, so "done" means that the kernels really ran. */
    @ParameterizedTest
    @EnumSource(TestDevices.class)
    @Tag("slow")
    void clusterTasksRunTheKernelsInTheirOwnOrAReservedBlock(TestDevices backend) {
        Run run = Runs.on(backend, """
                pool: {size: 64M}
                steps: [reserve R 1M]
                tasks:
                - {name: a, device: gpu, cluster: {points: 30001}}
                - {name: b, device: gpu, cluster: {kernel: grid, points: 500}, memory: R, after: a}
                - {name: c, device: cpu, cluster: {points: 30001}}""");

        assertThat(Runs.events(run, GraphEvent.Done.class)).hasSize(3);
        assertThat(Runs.events(run, PoolEvent.Allocate.class))
                .extracting(event -> event.block().name())
                .containsExactly("R", "a", "c");
    }

    @Test
    void aScatteredPoolIsDefragmentedForATaskThatWaits() {
        Run run = Runs.modelled("""
                pool: {size: 4M, auto-defrag: 90%}
                steps: [alloc A 1M, alloc B 1M, alloc C 1M, alloc D 1M, free B, free C]
                tasks: [{name: big, time: 1ms, memory: 2M}]""");

        assertThat(Runs.entries(run))
                .extracting(entry -> EventType.of(entry.event()))
                .containsSubsequence(
                        EventType.WAIT_FOR_MEMORY, EventType.DEFRAG, EventType.MOVE, EventType.PLACE, EventType.DONE);
        assertThat(run.timeline().endNanos()).isEqualTo(Times.MILLISECOND + CostTable.COPIED_BYTE.nanosFor(Sizes.M));
    }

    private static List<String> schedule(Run run) {
        return Runs.entries(run).stream()
                .filter(entry -> entry.event() instanceof TaskEvent.Start)
                .map(entry -> ((TaskEvent) entry.event()).subject().name() + " " + ((TaskEvent) entry.event()).lane()
                        + " @" + entry.timeNanos() / Times.MILLISECOND)
                .toList();
    }
}
