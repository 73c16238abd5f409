package org.splitswap.runtime.simt;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A number for each line of a source, 0 at first. */
final class LineTally {
    private long[] byLine = new long[0];

    long get(int line) {
        return line < byLine.length ? byLine[line] : 0;
    }

    void add(int line, long amount) {
        if (line >= byLine.length) {
            byLine = Arrays.copyOf(byLine, 2 * line);
        }
        byLine[line] += amount;
    }

    /** Those whose number is not 0, in order. */
    IntStream lines() {
        return IntStream.range(0, byLine.length).filter(line -> byLine[line] != 0);
    }
}
