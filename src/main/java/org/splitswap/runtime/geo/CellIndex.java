package org.splitswap.runtime.geo;

import java.nio.IntBuffer;

/**
 * A grid over the map that answers most points with one look-up. {@code kernels/polygons.cl} describes the layout, and
 * {@link #label} is that kernel's Java twin. It never leaves a list of edges early, and so checks that the kernel may.
 *
 * @param words the tiles, records and cells, exactly as they lie on the device
 * @param cellsPerUnit a power of two; the grid is centred on local 0
 */
public record CellIndex(IntBuffer words, float cellsPerUnit, int columns, int rows) {
    static final int RECORD_WORDS = 4;

    /** The cells along a side of a tile. */
    static final int TILE = 8;

    /** The squares along a side of a border cell. Two bits for each fill a word. */
    static final int SQUARES = 4;

    /** The second of a square's bits. The first says that the crossings so far are odd. */
    static final int NEAR_AN_EDGE = 2;

    static final int NEXT_CANDIDATE = -2;

    public long bytes() {
        return (long) words.capacity() * Integer.BYTES;
    }

    /** The first feature that contains a point in local coordinates, or {@link Atlas#OUTSIDE}. */
    public int label(float x, float y) {
        float across = x * cellsPerUnit;
        float up = y * cellsPerUnit;
        if (!(Math.abs(across) < columns >> 1 && Math.abs(up) < rows >> 1)) {
            return Atlas.OUTSIDE;
        }
        int column = (int) Math.floor(across) + columns / 2;
        int row = (int) Math.floor(up) + rows / 2;
        int tile = words.get(row / TILE * (columns / TILE) + column / TILE);
        int cell = tile >= Atlas.OUTSIDE ? tile : words.get(row % TILE * TILE + column % TILE - tile);
        return cell >= Atlas.OUTSIDE ? cell : testCandidates(-cell * RECORD_WORDS, x, y);
    }

    private int testCandidates(int first, float x, float y) {
        int square = Math.floorMod((int) Math.floor(y * SQUARES * cellsPerUnit), SQUARES) * SQUARES
                + Math.floorMod((int) Math.floor(x * SQUARES * cellsPerUnit), SQUARES);
        int label = NEXT_CANDIDATE;
        for (int at = first; label == NEXT_CANDIDATE; at += (1 + words.get(at + 1)) * RECORD_WORDS) {
            int bits = words.get(at + 2) >> (2 * square);
            int edges = (bits & NEAR_AN_EDGE) != 0 ? words.get(at + 1) : 0;
            int crossings = (bits & 1) + Edge.crossings(words, at + RECORD_WORDS, edges, x, y);
            label = words.get(crossings % 2 == 1 ? at : at + 3);
        }
        return label;
    }
}
