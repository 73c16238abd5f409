package org.splitswap.device;

import java.nio.ByteBuffer;

/** Host memory that transfers read and write. */
public interface Staging {
    /** The memory, in the device's byte order. Use absolute positions, and only while no transfer is using it. */
    ByteBuffer memory();

    /** Gives the memory back. No unfinished job may use it, and it may not be touched again. */
    void release();
}
