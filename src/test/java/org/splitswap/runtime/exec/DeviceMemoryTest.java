package org.splitswap.runtime.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class DeviceMemoryTest {
    @ParameterizedTest
    @EnumSource(TestDevices.class)
    @Tag("slow")
    void everyBlocksBytesSurviveDefragmentingAndGrowing(TestDevices backend) {
        long moved = 0;
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            try (Device device = backend.open()) {
                Device.Queue queue = device.newQueue();
                DeviceMemory memory = new DeviceMemory(
                        new PoolLayout(3 * Sizes.M, 4 * Sizes.K, Sizes.M),
                        OptionalDouble.empty(),
                        false,
                        device,
                        DecisionLog.unread());
                IntStream.range(0, 120)
                        .forEach(i ->
                                memory.autoDefragPool().allocate("x", 1 + random.nextInt(8192 << random.nextInt(5))));
                memory.pool().view().blocks().stream()
                        .filter(block -> random.nextBoolean())
                        .forEach(block -> memory.autoDefragPool().free(block.handle()));
                Map<Handle, byte[]> contents = new LinkedHashMap<>();
                for (Block block : memory.pool().view().blocks()) {
                    byte[] bytes = new byte[(int) block.requested()];
                    random.nextBytes(bytes);
                    Staging staging = device.pin(bytes.length);
                    staging.memory().put(0, bytes);
                    device.runNow(queue, List.of(new Command.Upload(staging, memory.bufferOf(block.handle()))));
                    contents.put(block.handle(), bytes);
                }

                memory.autoDefragPool().defragment(PoolEvent.Trigger.BY_HAND);
                assertThat(memory.pool().view().fragmentation()).isZero();
                moved += memory.pool().view().movedBytes();
                assertThat(memory.autoDefragPool()
                                .resize(contents.keySet().iterator().next(), 256 * Sizes.K))
                        .isInstanceOf(Handle.class);

                contents.forEach((handle, bytes) -> {
                    Staging staging = device.pin(bytes.length);
                    device.runNow(queue, List.of(new Command.Download(memory.bufferOf(handle), staging)));
                    assertThat(staging.memory()).isEqualTo(ByteBuffer.wrap(bytes));
                });
            }
        }
        assertThat(moved).isPositive();
    }
}
