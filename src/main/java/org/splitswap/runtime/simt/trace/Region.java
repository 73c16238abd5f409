package org.splitswap.runtime.simt.trace;

import java.util.List;
import java.util.Optional;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.memory.LongMap;

/**
 * A buffer, or a {@code __local} or {@code __constant} variable, as a row of cells. It starts on a sector, and in bank 0.
 *
 * @param cellType as it is spelt in C
 * @param lengths of its dimensions, the outermost first; none for a variable that is not an array
 * @param cells by index: all those of a small region, and of a large one those that the group touches at any time
 */
public record Region(
        String name, Space space, String cellType, int cellBytes, List<Integer> lengths, LongMap<Cell> cells) {
    public int count() {
        return lengths.stream().reduce(1, (a, b) -> a * b);
    }

    public long bytes() {
        return (long) count() * cellBytes;
    }

    /** The cell that holds a byte, which may lie outside the region. */
    public int indexAt(int offset) {
        return Math.floorDiv(offset, cellBytes);
    }

    public Optional<Cell> cell(int index) {
        return index < 0 ? Optional.empty() : cells.get(index);
    }

    /** Such as {@code in[5]} or {@code tile[1][2]}. */
    public String nameOf(int index) {
        StringBuilder indexes = new StringBuilder();
        int rest = index;
        for (int dimension = lengths.size() - 1; dimension > 0; dimension--) {
            indexes.insert(0, "[" + Math.floorMod(rest, lengths.get(dimension)) + "]");
            rest = Math.floorDiv(rest, lengths.get(dimension));
        }
        return name + (lengths.isEmpty() && index == 0 ? "" : "[" + rest + "]") + indexes;
    }

    public Region with(List<Cell> changed) {
        LongMap<Cell> all = cells;
        for (Cell cell : changed) {
            all = all.with(cell.index(), cell);
        }
        return new Region(name, space, cellType, cellBytes, lengths, all);
    }
}
