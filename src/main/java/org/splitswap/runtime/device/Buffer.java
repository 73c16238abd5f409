package org.splitswap.runtime.device;

/** Device memory. */
public interface Buffer {
    long bytes();

    /** A sub-buffer: a window on the same bytes. A slice cannot be sliced again. */
    Buffer slice(long offset, long bytes);

    /** Writes its first byte, and waits for that. A new buffer has been touched already. */
    default void touch() {}

    /** Gives the buffer back. No unfinished job may use it. */
    void release();
}
