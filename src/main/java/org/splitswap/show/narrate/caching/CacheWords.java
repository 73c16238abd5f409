package org.splitswap.show.narrate.caching;

import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.PythonLine;
import org.splitswap.show.narrate.pool.Notation;

/** How the parts of a cache are named. A recording's addresses are in hexadecimal, as PyTorch's own tools show them. */
public record CacheWords(CachingState cache) {
    public String size(long bytes) {
        return cache.layout().conventions().page().isPresent()
                ? Notation.of(cache.layout()).size(bytes)
                : Sizes.format(bytes);
    }

    public String address(long offset) {
        return cache.recording().isPresent()
                ? "0x" + Long.toHexString(offset + cache.layout().conventions().base())
                : Notation.of(cache.layout()).address(offset);
    }

    /** "the 3M block at 20M", with any noun. */
    public String the(String noun, Extent extent) {
        String size = cache.layout().conventions().page().isPresent()
                ? Notation.of(cache.layout()).sized(extent.size())
                : size(extent.size());
        return "the %s %s at %s".formatted(size, noun, address(extent.offset()));
    }

    /** "stream 0's large pool". */
    public static String pool(BlockPool pool) {
        return "stream %s's %s pool".formatted(pool.stream(), Keywords.of(pool.kind()));
    }

    /** "train.py:42", without the folders. */
    public static String brief(PythonLine line) {
        String file = line.file();
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1) + ":" + line.line();
    }

    /** "train.py:42 in step". */
    public static String line(PythonLine line) {
        return brief(line) + (line.function().isBlank() ? "" : " in " + line.function());
    }

    /** A request's name, and the line that made it if that is known. */
    public String asker(String name) {
        return name + cache.originOf(name).map(line -> " (" + line(line) + ")").orElse("");
    }

    /** Allocated beside reserved. */
    public String status() {
        return "%s allocated · %s reserved · %s reserved but unallocated"
                .formatted(size(cache.allocatedBytes()), size(cache.reservedBytes()), size(cache.cachedBytes()));
    }
}
