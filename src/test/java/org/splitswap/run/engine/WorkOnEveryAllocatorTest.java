package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.sched.TaskState;

@Tag("slow")
class WorkOnEveryAllocatorTest {
    static Stream<Arguments> everyAllocatorOnEveryDevice() {
        return Stream.of(TestDevices.values())
                .flatMap(device -> Stream.of(AllocatorKind.values()).map(kind -> Arguments.of(device, kind)));
    }

    @ParameterizedTest
    @MethodSource("everyAllocatorOnEveryDevice")
    void aPipelineLabelsEveryFrameRightly(TestDevices device, AllocatorKind kind) {
        for (String yaml : List.of(
                "pipeline: {kernel: grid, points: 3001, frames: 9, buffers: pool-per-frame}",
                "{pool: {size: 8M, max-block: 2M}, pipeline: {kernel: grid, points: 100001, frames: 3, chunks: 3, sets: 3}}")) {
            Run run = run(device, kind, yaml);

            assertThat(run.history().demand().failed()).as(yaml).isEmpty();
            assertThat(run.timeline().stats().orElseThrow().count())
                    .isEqualTo(run.ring().orElseThrow().frames());
            assertThat(run.map().orElseThrow().checkedLabels()).isPositive();
            assertThat(run.map().orElseThrow().wrongLabels()).isZero();
            assertThat(run.end().pool().blocks()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("everyAllocatorOnEveryDevice")
    void tasksWaitForMemoryAndAllEnd(TestDevices device, AllocatorKind kind) {
        String tasks = IntStream.range(0, 14)
                .mapToObj(task -> "  - {name: t%s, time: %sus, memory: %s}\n"
                        .formatted(
                                task,
                                50 + task * 37 % 200,
                                List.of(700_001, 33, 1_000_001, 90_000).get(task % 4)))
                .collect(Collectors.joining());
        Run run = run(
                device,
                kind,
                "pool: {size: 2M, auto-defrag: 20%}\ntasks:\n" + tasks
                        + "  - {name: last, device: gpu, cluster: {kernel: grid, points: 1001}}");

        assertThat(IntStream.range(0, 15).mapToObj(run.end().graph()::of)).containsOnly(TaskState.DONE);
        assertThat(run.end().pool().blocks()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void writtenStepsGetTheModelsAnswersOnTheBestDevice(AllocatorKind kind) {
        TestDevices.OPENCL.backend();
        for (String yaml : List.of(
                "{pool: {size: 4M}, steps: [alloc A 212, alloc B 417, free A, alloc C 112, realloc B 900, defrag]}",
                "{pool: {size: 4M}, steps: [alloc A 64K, alloc B 400K, free A, defrag, alloc C 8K, realloc B 900K]}")) {
            Scenario scenario = Runs.scenario(yaml).withAllocator(kind);
            Runner runner = new Runner(Runs.inThisProcess());

            assertThat(Runs.events(runner.run(scenario, DeviceChoice.AUTO, Progress.NONE), PoolEvent.class))
                    .isEqualTo(Runs.events(runner.run(scenario, DeviceChoice.MODEL, Progress.NONE), PoolEvent.class));
        }
    }

    @Test
    void aPoolLargerThanTheDevicesLargestBufferStaysInOnePiece() {
        long size = 2 * Long.highestOneBit(TestDevices.OPENCL.backend().info().maxBufferBytes());
        Run run = new Runner(Runs.inThisProcess())
                .run(
                        Runs.scenario("{pool: {size: %s, allocator: worst-fit}, steps: [alloc A 4K, alloc B 4K]}"
                                .formatted(size)),
                        DeviceChoice.AUTO,
                        Progress.NONE);

        assertThat(run.end().pool().blocks()).extracting(Block::offset).containsExactly(0L, 4096L);
    }

    @Test
    void tasksWhoseReservedBlockDidNotFitAreRefused() {
        assertThatThrownBy(() -> run(
                        TestDevices.MODEL,
                        AllocatorKind.PYTORCH,
                        "{pool: {size: 1M}, steps: [reserve R 4K], tasks: [{name: t, time: 1ms, memory: R}]}"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("reserved block R");
    }

    private static Run run(TestDevices device, AllocatorKind kind, String yaml) {
        return new Runner(device == TestDevices.MODEL ? Runs.NO_OPENCL : Runs.inThisProcess())
                .run(Runs.scenario(yaml).withAllocator(kind), DeviceChoice.parse(device.option()), Progress.NONE);
    }
}
