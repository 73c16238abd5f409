package org.splitswap.runtime.device.model;

import java.nio.ByteBuffer;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.SparseMemory;

/** A window on the model's memory: a whole allocation, or a slice of one. */
record ModelBuffer(SparseMemory memory, long offset, long bytes, boolean isSlice) implements Buffer, Kernel.View {
    static ModelBuffer root(long bytes) {
        return new ModelBuffer(new SparseMemory(), 0, bytes, false);
    }

    @Override
    public Buffer slice(long sliceOffset, long sliceBytes) {
        if (isSlice || sliceOffset < 0 || sliceOffset + sliceBytes > bytes) {
            throw new DeviceException("The model refused a sub-buffer that is not directly inside a buffer");
        }
        return new ModelBuffer(memory, sliceOffset, sliceBytes, true);
    }

    @Override
    public ByteBuffer first(long wanted) {
        if (wanted > bytes) {
            throw new DeviceException("A command reached past the end of a buffer");
        }
        return memory.view(offset, Math.toIntExact(wanted));
    }

    @Override
    public ByteBuffer all() {
        return first(bytes);
    }

    /** Copies only what is stored, since the rest is zeros at both ends. */
    void copyTo(ModelBuffer target) {
        target.memory.clear(target.offset, bytes);
        memory.stored(offset, bytes)
                .forEach((start, run) -> target.memory
                        .view(target.offset + start - offset, run.length)
                        .put(0, run));
    }

    void clear() {
        memory.clear(offset, bytes);
    }

    @Override
    public void release() {
        // The garbage collector takes it.
    }
}
