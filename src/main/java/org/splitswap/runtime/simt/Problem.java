package org.splitswap.runtime.simt;

import java.util.Optional;
import java.util.OptionalInt;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Observer;

/**
 * A mistake that a launch shows. There is one for each kind and line, with the particulars of its first occurrence.
 *
 * @param line for a race with a read, that of the read, whichever came first in lock-step
 * @param item the global id as one number, row by row in two dimensions
 * @param times how often it occurred
 * @param reason the interpreter's words, such as "index 8 is outside 'out', which has 8 elements (0 to 7)"; empty for a race
 * @param cell the memory that it is about
 * @param race the two sides of a race
 * @param other the other work-item of a race, or one that waits at the barrier which the item misses
 */
public record Problem(
        Problem.Kind kind,
        int line,
        int item,
        long times,
        String reason,
        Optional<Problem.Cell> cell,
        Optional<Problem.Race> race,
        OptionalInt other) {
    /** What is wrong. */
    public enum Kind {
        RACE,
        OUT_OF_BOUNDS,
        BARRIER_DIVERGENCE,
        UNINITIALISED,
        DIVISION_BY_ZERO,
        ENDLESS
    }

    /** How far apart the two work-items of a race are. */
    public enum Apart {
        LANES,
        WARPS,
        GROUPS
    }

    /**
     * A place in memory.
     *
     * @param array the name of the buffer or variable
     * @param offset in bytes from its start
     * @param name such as {@code tile[3]} or {@code boxes[2].low}
     */
    public record Cell(Space space, String array, int offset, String name) {
        static Cell of(MemoryObject object, int offset, int bytes) {
            return new Cell(object.space(), object.name(), offset, object.path(offset, bytes));
        }
    }

    /**
     * What the item does to the cell, and what the other does on which line.
     *
     * @param lastBarrierLine of the barrier that the group passed last, or 0
     */
    public record Race(
            Observer.Access access, Observer.Access otherAccess, int otherLine, Apart apart, int lastBarrierLine) {}

    /** The work-group in whose steps it shows. Groups run in order, so a race between two shows in the later. */
    public int group(KernelLaunch.Range range) {
        return Math.max(range.groupOf(item), range.groupOf(other.orElse(item)));
    }

    Problem withTimes(long count) {
        return new Problem(kind, line, item, count, reason, cell, race, other);
    }
}
