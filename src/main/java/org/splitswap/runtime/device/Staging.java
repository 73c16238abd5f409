package org.splitswap.runtime.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Host memory that transfers read and write. */
public interface Staging {
    /** The memory, in the device's byte order. Use absolute positions, and only while no transfer is using it. */
    ByteBuffer memory();

    /** Gives the memory back. No unfinished job may use it, and it may not be touched again. */
    void release();

    /** A window on some of the same memory, which is valid while this is. */
    default Staging slice(int offset, int bytes) {
        return over(memory().slice(offset, bytes).order(memory().order()));
    }

    /** Ordinary memory, which the system may page out. A driver has to copy it through pinned memory of its own. */
    static Staging pageable(int bytes) {
        return over(ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder()));
    }

    private static Staging over(ByteBuffer memory) {
        return new Staging() {
            @Override
            public ByteBuffer memory() {
                return memory;
            }

            @Override
            public void release() { // The garbage collector takes it.
            }
        };
    }
}
