package org.splitswap.runtime.memory;

/** A range of addresses. Buddy's are powers of two that start at a multiple of their size, and only those have halves and a buddy. */
public record Extent(long offset, long size) {
    public long end() {
        return offset + size;
    }

    /** The other half of the block that this one was split from. Only one of its two neighbours is that. */
    public Extent buddy() {
        return new Extent(offset ^ size, size);
    }

    /** This extent and its buddy together. */
    public Extent parent() {
        return new Extent(offset & ~size, size * 2);
    }

    public Extent lower() {
        return new Extent(offset, size / 2);
    }

    public Extent upper() {
        return new Extent(offset + size / 2, size / 2);
    }

    public boolean contains(long address) {
        return offset <= address && address < end();
    }

    public Extent halfAt(long address) {
        return upper().contains(address) ? upper() : lower();
    }
}
