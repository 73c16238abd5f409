package org.splitswap.runtime.lang.token;

/** A stretch of the source. The offset counts from 0, and line and column from 1. */
public record Place(int offset, int line, int column, int length) {
    public static final Place START = new Place(0, 1, 1, 0);

    /** From here to the end of a later place, if that is on the same line. */
    public Place to(Place last) {
        return last.line == line && last.end() > end() ? new Place(offset, line, column, last.end() - offset) : this;
    }

    /** The gap just after this place, where something is missing. */
    public Place after() {
        return new Place(end(), line, column + length, 0);
    }

    public int end() {
        return offset + length;
    }
}
