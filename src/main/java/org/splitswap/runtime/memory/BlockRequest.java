package org.splitswap.runtime.memory;

import org.splitswap.base.Limits;

/**
 * What an allocator is asked for.
 *
 * @param reserved whether the block is never to be moved or resized
 * @param stream only PyTorch's allocator tells streams apart
 */
public record BlockRequest(String name, long bytes, boolean reserved, int stream) {
    public BlockRequest {
        if (bytes < 1 || bytes > Limits.POOL_BYTES) {
            throw new IllegalArgumentException("cannot ask for " + bytes + " bytes");
        }
    }

    public BlockRequest(String name, long bytes) {
        this(name, bytes, false, 0);
    }
}
