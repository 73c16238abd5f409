package org.splitswap.runtime.geo;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Polygon;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;

/**
 * Builds a {@link CellIndex} that gives exactly the answer of testing every edge.
 *
 * <p>Seen from one cell, an edge in its row is <em>left</em> (no ray from the cell crosses it), <em>near</em> (it must
 * be tested) or <em>right</em> (a ray crosses it whenever the point's height is between its ends). So each end of a
 * right edge is a height at which the parity <em>flips</em>. Where two right edges meet, their flips cancel. Flips below
 * the row apply to the whole cell, flips above it to none, and the few inside it are stored as upright edges.
 *
 * <pre>
 *        left      near       right
 *          \    +----/--+        /\      these two flips cancel
 *           \   | p-/---|-------/--\--   the ray from p
 *            \  +--/----+      /    \
 * </pre>
 *
 * <p>A cell with no near edge and no flip inside it is wholly in or out. Each row of each polygon is swept from right
 * to left, and polygons are taken in order, so the first one to cover a cell keeps it. The same reasoning then
 * settles most of a border cell's sixteen squares.
 */
final class CellIndexBuilder {
    /** More cells leave fewer points in border cells, but the index should stay within a GPU's cache. */
    private static final int MOST_CELLS_A_SIDE = 2048;

    /** An edge within this share of a cell counts as near. That is 20 times the worst error of the float test. */
    private static final double MARGIN_CELLS = 1.0 / 64;

    /** A staging buffer must stay below 2G. */
    private static final long MOST_RECORDS = Sizes.G / (CellIndex.RECORD_WORDS * Integer.BYTES);

    /** The columns in which an edge is near, within one row. */
    private record Reach(Edge edge, int firstColumn, int lastColumn) {}

    private record Candidate(int label, int squares, List<Edge> edges) {}

    private final Atlas atlas;
    private final double cellSize;
    private final int columns;
    private final int rows;
    private final int[] cells;
    private final BitSet covered = new BitSet();
    private final SortedMap<Integer, List<Candidate>> borderCells = new TreeMap<>();
    private long records;

    CellIndexBuilder(Atlas atlas) {
        this.atlas = atlas;
        Bounds bounds = atlas.bounds();
        double cellsASide = Math.min(MOST_CELLS_A_SIDE, 64 + 8 * Math.sqrt(atlas.vertices()));
        cellSize = Math.scalb(2.0, Math.getExponent(bounds.longerSide() / cellsASide));
        // An even number of tiles centres the grid, and leaves the records after them on a 16-byte boundary.
        columns = 2 * CellIndex.TILE * ((int) (bounds.width() / 2 / cellSize + 1) / CellIndex.TILE + 1);
        rows = 2 * CellIndex.TILE * ((int) (bounds.height() / 2 / cellSize + 1) / CellIndex.TILE + 1);
        cells = new int[columns * rows];
        Arrays.fill(cells, Atlas.OUTSIDE);
    }

    CellIndex build() {
        for (int label = 0; label < atlas.features().size(); label++) {
            Progress.stopIfCancelled();
            for (Polygon part : atlas.features().get(label).parts()) {
                add(label, Edge.of(part, atlas.bounds()));
            }
        }
        return new CellIndex(IntBuffer.wrap(pack()).asReadOnlyBuffer(), (float) (1 / cellSize), columns, rows);
    }

    private void add(int label, List<Edge> edges) {
        PriorityQueue<Edge> above = new PriorityQueue<>(Comparator.comparingDouble(Edge::lowY));
        above.addAll(edges);
        List<Edge> inRow = new ArrayList<>();
        for (int row = above.isEmpty() ? rows : rowOf(above.element().lowY());
                !above.isEmpty() || !inRow.isEmpty();
                row++) {
            double bottom = bottomOf(row);
            inRow.removeIf(edge -> edge.highY() <= bottom);
            while (!above.isEmpty() && above.element().lowY() < bottom + cellSize) {
                inRow.add(above.remove());
            }
            sweep(label, row, inRow);
        }
    }

    private void sweep(int label, int row, List<Edge> edges) {
        double bottom = bottomOf(row);
        Deque<Reach> left = new ArrayDeque<>(edges.stream()
                .map(edge -> reach(edge, bottom))
                .sorted(Comparator.comparingInt(Reach::lastColumn))
                .toList());
        List<Reach> near = new ArrayList<>();
        Flips flips = new Flips(bottom, bottom + cellSize);
        int column = left.isEmpty() ? -1 : left.getLast().lastColumn();
        while (column >= 0 && !(left.isEmpty() && near.isEmpty())) {
            while (!left.isEmpty() && left.getLast().lastColumn() >= column) {
                near.add(left.removeLast());
            }
            int here = column;
            near.stream().filter(reach -> reach.firstColumn() > here).forEach(reach -> flips.add(reach.edge()));
            near.removeIf(reach -> reach.firstColumn() > here);
            if (near.isEmpty() && flips.heights.isEmpty()) {
                column = left.isEmpty() ? -1 : left.getLast().lastColumn();
                if (flips.inside) {
                    cover(label, row * columns + column + 1, row * columns + here);
                }
            } else {
                addCandidate(label, row, column--, near, flips);
            }
        }
    }

    private void cover(int label, int firstCell, int lastCell) {
        for (int cell = covered.nextClearBit(firstCell); cell <= lastCell; cell = covered.nextClearBit(cell + 1)) {
            cells[cell] = label;
        }
        covered.set(firstCell, lastCell + 1);
    }

    private void addCandidate(int label, int row, int column, List<Reach> near, Flips flips) {
        int cell = row * columns + column;
        if (covered.get(cell)) {
            return;
        }
        float beyondX = (float) ((column - (columns >> 1) + 2) * cellSize);
        float beyondY = (float) bottomOf(row + 2);
        List<Edge> edges = Stream.concat(
                        near.stream().map(Reach::edge),
                        flips.heights.stream().map(height -> new Edge(beyondX, height, beyondX, beyondY)))
                .sorted(Comparator.comparingDouble(Edge::lowY))
                .toList();
        borderCells
                .computeIfAbsent(cell, absent -> new ArrayList<>())
                .add(new Candidate(label, squares(row, column, flips.inside, edges), edges));
        records += edges.size() + 2;
        if (records > MOST_RECORDS) {
            throw new PastLimitException(
                    "these polygons' borders cross so often that their index is past the limit of 1G");
        }
    }

    /** Two bits for each square of a cell, row by row. */
    private int squares(int row, int column, boolean startsInside, List<Edge> edges) {
        double side = cellSize / CellIndex.SQUARES;
        double margin = MARGIN_CELLS * cellSize;
        int bits = 0;
        for (int square = 0; square < CellIndex.SQUARES * CellIndex.SQUARES; square++) {
            int up = square / CellIndex.SQUARES;
            double bottom = bottomOf(row) + up * side;
            double left = (column - (columns >> 1)) * cellSize + (square % CellIndex.SQUARES) * side;
            Flips flips = new Flips(bottom, bottom + side);
            boolean near = false;
            for (Edge edge : edges) {
                double a = edge.xAt(bottom);
                double b = edge.xAt(bottom + side);
                if (edge.lowY() >= bottom + side || edge.highY() <= bottom || Math.max(a, b) + margin < left) {
                    continue;
                }
                near |= Math.min(a, b) - margin < left + side;
                flips.add(edge);
            }
            boolean settled = !near && flips.heights.isEmpty();
            boolean odd = startsInside != (settled && flips.inside);
            bits |= ((odd ? 1 : 0) | (settled ? 0 : CellIndex.NEAR_AN_EDGE)) << (2 * square);
        }
        return bits;
    }

    /** The tiles, then the records, then the cells of those tiles that need them. */
    private int[] pack() {
        IntStream.Builder words = IntStream.builder();
        int[] tiles = new int[cells.length / CellIndex.TILE / CellIndex.TILE];
        int word = packRecords(tiles.length / CellIndex.RECORD_WORDS, words) * CellIndex.RECORD_WORDS;
        int tilesAcross = columns / CellIndex.TILE;
        int[] own = new int[CellIndex.TILE * CellIndex.TILE];
        for (int tile = 0; tile < tiles.length; tile++) {
            int corner = CellIndex.TILE * (tile / tilesAcross * columns + tile % tilesAcross);
            boolean uniform = cells[corner] >= Atlas.OUTSIDE;
            for (int i = 0; i < own.length; i++) {
                own[i] = cells[corner + i / CellIndex.TILE * columns + i % CellIndex.TILE];
                uniform &= own[i] == own[0];
            }
            tiles[tile] = uniform ? own[0] : -word;
            if (!uniform) {
                IntStream.of(own).forEach(words);
                word += own.length;
            }
        }
        return IntStream.concat(IntStream.of(tiles), words.build()).toArray();
    }

    /** Points each border cell at its candidates, and returns the number of the record after the last. */
    private int packRecords(int first, IntStream.Builder words) {
        int record = first;
        for (Map.Entry<Integer, List<Candidate>> border : borderCells.entrySet()) {
            int otherwise = cells[border.getKey()];
            cells[border.getKey()] = -record;
            for (Iterator<Candidate> candidates = border.getValue().iterator(); candidates.hasNext(); ) {
                Candidate candidate = candidates.next();
                words.add(candidate.label())
                        .add(candidate.edges().size())
                        .add(candidate.squares())
                        .add(candidates.hasNext() ? CellIndex.NEXT_CANDIDATE : otherwise);
                candidate.edges().forEach(edge -> edge.writeTo(words));
                record += 1 + candidate.edges().size();
            }
        }
        return record;
    }

    private Reach reach(Edge edge, double bottom) {
        double a = edge.xAt(bottom) / cellSize;
        double b = edge.xAt(bottom + cellSize) / cellSize;
        return new Reach(
                edge,
                (int) Math.floor(Math.min(a, b) - MARGIN_CELLS) + columns / 2,
                (int) Math.floor(Math.max(a, b) + MARGIN_CELLS) + columns / 2);
    }

    private int rowOf(double y) {
        return (int) Math.floor(y / cellSize) + rows / 2;
    }

    private double bottomOf(int row) {
        return (row - (rows >> 1)) * cellSize;
    }

    /** What all the right edges of a row add up to. */
    private static final class Flips {
        final SortedSet<Float> heights = new TreeSet<>();
        private final double bottom;
        private final double top;
        boolean inside;

        Flips(double bottom, double top) {
            this.bottom = bottom;
            this.top = top;
        }

        void add(Edge edge) {
            flip(edge.lowY());
            flip(edge.highY());
        }

        private void flip(float height) {
            if (height <= bottom) {
                inside = !inside;
            } else if (height < top && !heights.remove(height)) {
                heights.add(height);
            }
        }
    }
}
