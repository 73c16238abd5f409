package org.splitswap.geo;

import java.nio.IntBuffer;

/**
 * A grid over the map that answers most points with one look-up. {@code kernels/polygons.cl} describes the layout, and
 * {@link #label} is that kernel's Java twin.
 *
 * @param words the cells and then the records, exactly as they lie on the device
 * @param cellsPerUnit a power of two; the grid is centred on local 0
 */
public record CellIndex(IntBuffer words, float cellsPerUnit, int columns, int rows) {
    static final int RECORD_WORDS = 4;

    public long bytes() {
        return (long) words.capacity() * Integer.BYTES;
    }

    /** The first feature that contains a point in local coordinates, or {@link Atlas#OUTSIDE}. */
    public int label(float x, float y) {
        float column = (float) Math.floor(x * cellsPerUnit) + (columns >> 1);
        float row = (float) Math.floor(y * cellsPerUnit) + (rows >> 1);
        int label = Atlas.OUTSIDE;
        if (column >= 0 && column < columns && row >= 0 && row < rows) {
            label = words.get(((int) row) * columns + (int) column);
        }
        return label >= Atlas.OUTSIDE ? label : testCandidates(-label * RECORD_WORDS, x, y);
    }

    private int testCandidates(int first, float x, float y) {
        int at = first;
        while (((words.get(at + 2) + Edge.crossings(words, at + RECORD_WORDS, words.get(at + 1), x, y)) & 1) == 0) {
            at += (1 + words.get(at + 1)) * RECORD_WORDS;
        }
        return words.get(at);
    }
}
