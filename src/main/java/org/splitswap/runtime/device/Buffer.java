package org.splitswap.runtime.device;

import java.util.ArrayDeque;
import java.util.Collection;

/** Device memory. */
public interface Buffer {
    long bytes();

    /** A sub-buffer: a window on the same bytes. A slice cannot be sliced again. */
    Buffer slice(long offset, long bytes);

    /** Writes its first byte, and waits for that. A new buffer has been touched already. */
    default void touch() {}

    /** Gives the buffer back. No unfinished job may use it. */
    void release();

    /** The newest first: NVIDIA's driver crashes if a sub-buffer goes before a later one that lies inside it. */
    static void releaseAll(Collection<Buffer> inOrderOfMaking) {
        new ArrayDeque<>(inOrderOfMaking).descendingIterator().forEachRemaining(Buffer::release);
    }
}
