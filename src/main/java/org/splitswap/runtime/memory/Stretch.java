package org.splitswap.runtime.memory;

/** Free bytes that lie side by side, whichever blocks they belong to. */
public record Stretch(long offset, long size) {
    public long end() {
        return offset + size;
    }
}
