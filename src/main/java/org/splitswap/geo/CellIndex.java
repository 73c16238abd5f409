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
        while (true) {
            int label = words.get(at);
            int edges = words.get(at + 1);
            int crossings = words.get(at + 2);
            at += RECORD_WORDS;
            for (int edge = 0; edge < edges; edge++, at += RECORD_WORDS) {
                crossings += Edge.crosses(real(at), real(at + 1), real(at + 2), real(at + 3), x, y) ? 1 : 0;
            }
            if ((crossings & 1) != 0) {
                return label;
            }
        }
    }

    private float real(int at) {
        return Float.intBitsToFloat(words.get(at));
    }
}
