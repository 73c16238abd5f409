package org.splitswap.runtime.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Host memory that transfers read and write. */
public interface Staging {
    /** The memory, in the device's byte order. Use absolute positions, and only while no transfer is using it. */
    ByteBuffer memory();

    /** Gives the memory back. No unfinished job may use it, and it may not be touched again. */
    void release();

    /** Ordinary memory, which the system may page out. A driver has to copy it through pinned memory of its own. */
    static Staging pageable(int bytes) {
        ByteBuffer memory = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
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
