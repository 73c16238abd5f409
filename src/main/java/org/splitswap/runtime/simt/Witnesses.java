package org.splitswap.runtime.simt;

/**
 * Who has touched each cell of one buffer or local variable in one way: by reading, by writing or by atomics. A
 * <i>witness</i> is a work-item and a line. Three are enough to find a rival for any later access:
 *
 * <ul>
 *   <li>the first of the launch: as groups run in turn, it is of another group if any is;
 *   <li>the first since the last barrier, and the first of another work-item after it: one of them is not the asker.
 * </ul>
 */
final class Witnesses {
    /** Marks a first witness after which the cell was written with another value. */
    private static final long MIXED = 1L << 31;

    private final boolean global;
    private Shadow ever;
    private Shadow first;
    private Shadow second;

    Witnesses(int cells, boolean global) {
        this.global = global;
        ever = new Shadow(cells);
        first = new Shadow(cells);
        second = new Shadow(cells);
    }

    /** Items are numbered group by group here. No line is 0, so no witness is. */
    static long witness(int item, int line) {
        return (long) item << Integer.SIZE | line;
    }

    static int item(long witness) {
        return (int) (witness >> Integer.SIZE);
    }

    static int line(long witness) {
        return (int) (witness & (MIXED - 1));
    }

    /** A write that changes the cell's value says so. */
    void add(int cell, long witness, boolean changes) {
        long earlier = first.get(cell);
        if (global && (earlier == 0 || changes)) {
            addFirst(ever, cell, witness, changes);
        }
        addFirst(first, cell, witness, changes);
        if (earlier != 0 && item(earlier) != item(witness) && second.get(cell) == 0) {
            second.set(cell, witness);
        }
    }

    private static void addFirst(Shadow shadow, int cell, long witness, boolean changes) {
        long earlier = shadow.get(cell);
        if (earlier == 0 || changes) {
            shadow.set(cell, earlier == 0 ? witness : earlier | MIXED);
        }
    }

    /**
     * A witness that no barrier sets apart from this item, or 0.
     *
     * @param groupStart the first item of the running group
     * @param onlyMixed whether to pass over writes that all gave the value which the cell has now
     */
    long rival(int cell, int item, int groupStart, boolean onlyMixed) {
        long recent = first.get(cell);
        if (recent != 0 && (!onlyMixed || (recent & MIXED) != 0)) {
            long rival = item(recent) != item ? recent : second.get(cell);
            if (rival != 0) {
                return rival;
            }
        }
        long earliest = ever.get(cell);
        return item(earliest) < groupStart && (!onlyMixed || (earliest & MIXED) != 0) ? earliest : 0;
    }

    /** At a barrier, and between groups. */
    void forgetRecent() {
        first.clear();
        second.clear();
    }

    void split(int parts) {
        ever = ever.split(parts);
        first = first.split(parts);
        second = second.split(parts);
    }
}
