package org.splitswap.runtime.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Handle;

/** Whatever the allocator does around it, a block keeps its bytes. */
@Tag("slow")
class BytesKeptTest {
    static Stream<Arguments> everyAllocatorOnEveryDevice() {
        return Stream.of(TestDevices.values())
                .flatMap(device -> Stream.of(AllocatorKind.values()).map(kind -> Arguments.of(device, kind)));
    }

    @ParameterizedTest
    @MethodSource("everyAllocatorOnEveryDevice")
    void throughSlidesGrowthAndSegmentsThatComeAndGo(TestDevices backend, AllocatorKind kind) {
        Random random = new Random(kind.ordinal());
        try (Device device = backend.open()) {
            Device.Queue queue = device.newQueue();
            boolean cache = kind == AllocatorKind.PYTORCH;
            PoolSpec spec = Runs.scenario("{pool: {size: %s, max-block: %s, auto-defrag: 10%%}, steps: []}"
                            .formatted(cache ? "6M" : "768K", cache ? "2M" : "512K"))
                    .pool()
                    .withAllocator(kind);
            DeviceMemory memory = new DeviceMemory(
                    spec.layout(
                            LongStream.empty(),
                            device.info().maxBufferBytes(),
                            device.info().alignmentBytes()),
                    spec.autoDefrag(),
                    false,
                    device,
                    DecisionLog.unread());
            Map<Handle, byte[]> contents = new LinkedHashMap<>();
            for (int turn = 0; turn < 200; turn++) {
                int bytes = 1 + random.nextInt(500 << random.nextInt(10));
                List<Handle> live = List.copyOf(contents.keySet());
                if (live.size() < 10 + random.nextInt(10)) {
                    if (memory.autoDefragPool().allocate("b" + turn, bytes) instanceof Handle handle) {
                        byte[] data = new byte[bytes];
                        random.nextBytes(data);
                        Staging staging = Staging.pageable(bytes);
                        staging.memory().put(0, data);
                        device.runNow(queue, List.of(new Command.Upload(staging, memory.bufferOf(handle))));
                        contents.put(handle, data);
                    }
                    continue;
                }
                Handle handle = live.get(random.nextInt(live.size()));
                if (turn % 3 == 0) {
                    memory.autoDefragPool().resize(handle, contents.get(handle).length + bytes);
                } else {
                    assertThat(read(device, queue, memory, handle, contents.get(handle).length))
                            .isEqualTo(ByteBuffer.wrap(contents.remove(handle)));
                    memory.autoDefragPool().free(handle);
                    memory.pool().emptyCache();
                }
            }
            assertThat(contents)
                    .isNotEmpty()
                    .allSatisfy((handle, data) -> assertThat(read(device, queue, memory, handle, data.length))
                            .isEqualTo(ByteBuffer.wrap(data)));
            assertThat(memory.pool().view().movedBytes() > 0).isEqualTo(kind.movesBlocks());
        }
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void aWarmUpThatEmptiesItsCacheLeavesTheRealSegmentsAlone(TestDevices backend) {
        try (Device device = backend.open()) {
            Device.Queue queue = device.newQueue();
            DeviceMemory memory = new DeviceMemory(
                    Runs.scenario("{pool: {size: 22M, allocator: pytorch}, steps: []}")
                            .pool()
                            .layout(),
                    OptionalDouble.empty(),
                    false,
                    device,
                    DecisionLog.unread());
            Handle kept = (Handle) memory.pool().allocate("kept", 4);
            Staging staging = Staging.pageable(4);
            staging.memory().putInt(0, 42);
            device.runNow(queue, List.of(new Command.Upload(staging, memory.bufferOf(kept))));

            Allocation large = memory.warmUp(scratch -> {
                scratch.pool().free((Handle) scratch.pool().allocate("small", 4));
                return scratch.pool().allocate("large", 22 * Sizes.M);
            });

            assertThat(large).isInstanceOf(Handle.class);
            assertThat(memory.bufferOf((Handle) memory.pool().allocate("other", 12 * Sizes.M))
                            .bytes())
                    .isEqualTo(12 * Sizes.M);
            memory.pool().resize(kept, 8, Copier.NONE);
            assertThat(read(device, queue, memory, kept, 4).getInt(0)).isEqualTo(42);
        }
    }

    private static ByteBuffer read(Device device, Device.Queue queue, DeviceMemory memory, Handle handle, int bytes) {
        Staging staging = Staging.pageable(bytes);
        device.runNow(queue, List.of(new Command.Download(memory.bufferOf(handle), staging)));
        return staging.memory();
    }
}
