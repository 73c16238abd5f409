package org.splitswap.runtime.memory;

/**
 * A block in use.
 *
 * @param requested the bytes that were asked for, before rounding
 * @param reserved whether it is never moved or resized
 */
public record Block(Handle handle, String name, Extent extent, long requested, boolean reserved) {
    public long offset() {
        return extent.offset();
    }

    public long size() {
        return extent.size();
    }

    /** The bytes of the block that nobody asked for. */
    public long rounding() {
        return size() - requested;
    }

    public Block at(Extent place) {
        return new Block(handle, name, place, requested, reserved);
    }
}
