package org.splitswap.runtime.simt.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.vm.Debugger;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.memory.LongMap;

/** One shared object of the interpreter's, and what the cells that the traced group touches held when it began. */
final class RegionLog {
    /** Up to this many cells are kept whether they are touched or not, so that a figure can show them all. */
    private static final int SMALL = 1_024;

    final int index;
    final MemoryObject object;
    private final Debugger debugger;
    private final Region shape;
    private final Map<Integer, Cell> atStart = new HashMap<>();

    /** What the trace says that each cell holds by now. */
    private final Map<Integer, String> told = new HashMap<>();

    RegionLog(int index, MemoryObject object, Debugger debugger) {
        this.index = index;
        this.object = object;
        this.debugger = debugger;
        List<Integer> lengths = new ArrayList<>();
        Type type = object.type();
        while (type instanceof Type.Array array) {
            lengths.add(array.length());
            type = array.element();
        }
        shape = new Region(
                object.name(),
                object.space(),
                type.toString(),
                Math.max(1, type.size()),
                List.copyOf(lengths),
                LongMap.empty());
        for (int cell = 0; shape.count() <= SMALL && cell < shape.count(); cell++) {
            note(cell);
        }
    }

    boolean holds(int offset, int bytes) {
        return offset >= 0 && (long) offset + bytes <= object.size();
    }

    /** What an access names after its cell, such as ".x". */
    String partAt(int offset, int bytes) {
        if (bytes >= shape.cellBytes()) {
            return "";
        }
        int within = Math.floorMod(offset, shape.cellBytes());
        String path = object.path(within, bytes);
        String cell = shape.nameOf(0);
        return path.length() > cell.length() ? path.substring(cell.length()) : component(within, bytes);
    }

    /** The cells that hold some bytes. */
    IntStream cellsAt(int offset, int bytes) {
        return IntStream.rangeClosed(shape.indexAt(offset), shape.indexAt(offset + bytes - 1));
    }

    /** Call before a cell is touched. */
    void note(int cell) {
        if (!told.containsKey(cell)) {
            String value = valueOf(cell);
            told.put(cell, value);
            atStart.put(cell, new Cell(cell, value, Cell.NOBODY));
        }
    }

    /** Whether a warp that is no longer recorded has changed a cell. */
    boolean isStale(int cell) {
        return !valueOf(cell).equals(told.get(cell));
    }

    /** A cell as it is now, for an event. */
    Cell tell(int cell, int writer) {
        String value = valueOf(cell);
        told.put(cell, value);
        return new Cell(cell, value, writer);
    }

    Region atStart() {
        return shape.with(List.copyOf(atStart.values()));
    }

    private String valueOf(int cell) {
        return debugger.valueAt(object, cell * shape.cellBytes(), shape.cellBytes());
    }

    private String component(int within, int bytes) {
        Type type = object.type();
        while (type instanceof Type.Array array) {
            type = array.element();
        }
        int size = type.component().size();
        return type instanceof Type.Vector && bytes % size == 0 && within + bytes <= type.size()
                ? "." + "xyzw".substring(within / size, (within + bytes) / size)
                : "";
    }
}
