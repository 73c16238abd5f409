package org.splitswap.runtime.simt.trace;

import java.util.List;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.Problem;

/**
 * What happens in the traced work-group. A step is one statement of one warp: a {@link Statement}, and then what that
 * brings about, in order. Warps count from 0, and a set of lanes is a {@code long}.
 */
public sealed interface WarpEvent extends Event {
    int warp();

    default boolean opensStep() {
        return this instanceof Statement || this instanceof Cut;
    }

    /**
     * The warp's active lanes start a statement.
     *
     * @param afterCall whether they only carry on with it, back from a function that it called
     * @param waiting all the warp's other lanes
     * @param kept how many of the variables that were in scope still are
     * @param entering the variables that follow those now
     */
    record Statement(
            int warp,
            int line,
            StatementKind kind,
            String function,
            boolean afterCall,
            long active,
            List<Waiting> waiting,
            int kept,
            List<LaneVariable> entering)
            implements WarpEvent {}

    /**
     * Lanes read or write memory that is not private.
     *
     * @param region its place in {@link GroupState#regions}
     * @param part what the lanes touch of a cell, such as ".x", or "" for all of it
     * @param bytes for each lane
     * @param touches by rising lane, which is the order in which writes land
     * @param written the cells as it leaves them
     */
    record Access(
            int warp, Observer.Access kind, int region, String part, int bytes, List<Touch> touches, List<Cell> written)
            implements WarpEvent {
        public long lanes() {
            return touches.stream().mapToLong(touch -> 1L << touch.lane()).sum();
        }

        public Coverage coverage() {
            return new Coverage(touches, bytes);
        }
    }

    /** Variables are declared, or change in some lane. */
    record Assign(int warp, List<LaneVariable> variables) implements WarpEvent {}

    /** The active lanes have tested the condition of an {@code if} or a loop. */
    record Branch(int warp, long taken, long notTaken) implements WarpEvent {
        public boolean diverges() {
            return taken != 0 && notTaken != 0;
        }
    }

    /**
     * Two lanes read a cell and then wrote it, and the later write took no account of the earlier.
     *
     * @param count how many updates this access lost in all, in any cell
     */
    record LostUpdate(int warp, int region, int offset, Update lost, Update kept, int count) implements WarpEvent {}

    /** What one lane of a {@link LostUpdate} did. */
    record Update(int lane, String read, String wrote) {}

    /** The warp comes to a barrier. */
    record Arrive(int warp) implements WarpEvent {}

    /** The last warp has arrived, so all pass the barrier. */
    record Release(int warp) implements WarpEvent {}

    /** The warp's last lane has left the kernel. */
    record Finish(int warp) implements WarpEvent {}

    /** A problem shows, for the first time of its kind and line in this group. */
    record Found(int warp, Problem problem) implements WarpEvent {}

    /** The trace is full, so the warp goes on unrecorded. This is a step of its own. Its problems are still found. */
    record Cut(int warp) implements WarpEvent {}
}
