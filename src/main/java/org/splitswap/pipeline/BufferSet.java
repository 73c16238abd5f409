package org.splitswap.pipeline;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.cluster.Labeller;
import org.splitswap.device.Buffer;
import org.splitswap.device.Command;
import org.splitswap.device.Device;
import org.splitswap.device.Staging;
import org.splitswap.pool.Handle;
import org.splitswap.sched.DeviceMemory;

/** The memory of one frame in flight: its blocks in the pool, and the pinned staging that its results come back to. */
final class BufferSet {
    private final DeviceMemory memory;
    private final Map<SetBlock.Part, Handle> blocks;
    private final Staging labels;
    private final @Nullable Staging counts;

    BufferSet(Device device, DeviceMemory memory, Map<SetBlock.Part, Handle> blocks, int points, int bins) {
        this.memory = memory;
        this.blocks = blocks;
        labels = device.pin(points * Labeller.LABEL_BYTES);
        counts = bins == 0 ? null : device.pin(bins * Labeller.LABEL_BYTES);
    }

    Command upload(Staging points) {
        return new Command.Upload(points, buffer(SetBlock.Part.IN));
    }

    Labeller.Buffers kernelBuffers(Optional<Handle> index) {
        return new Labeller.Buffers(
                buffer(SetBlock.Part.IN),
                buffer(SetBlock.Part.OUT),
                index.map(memory::bufferOf).orElse(null),
                counts == null ? null : buffer(SetBlock.Part.COUNTS));
    }

    List<Command> readback() {
        Command ofLabels = new Command.Download(buffer(SetBlock.Part.OUT), labels);
        return counts == null
                ? List.of(ofLabels)
                : List.of(ofLabels, new Command.Download(buffer(SetBlock.Part.COUNTS), counts));
    }

    IntBuffer labels() {
        return labels.memory().asIntBuffer();
    }

    IntBuffer counts() {
        return counts == null ? IntBuffer.allocate(0) : counts.memory().asIntBuffer();
    }

    private Buffer buffer(SetBlock.Part part) {
        return memory.bufferOf(requireNonNull(blocks.get(part)));
    }
}
