package org.splitswap.show.code;

import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.simt.trace.WarpEvent;

/**
 * When a warp started each of its statements, or a host loop made each of its calls. A command's later events have the same call as their origin, but the host is
 * elsewhere by then, so running until a line stops only at the first.
 */
public final class LineIndex {
    private final Trace<?> trace;
    private final BitSet firsts = new BitSet();

    public LineIndex(Trace<?> trace) {
        this.trace = trace;
        Set<Call> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int event = 0; event < trace.size(); event++) {
            Entry entry = trace.get(event);
            // A stall is logged where the lane falls idle, which may be before its command is issued.
            if (entry.event() instanceof WarpEvent.Statement
                    || (entry.origin() instanceof Call call
                            && !(entry.event() instanceof TaskEvent.Stall)
                            && seen.add(call))) {
                firsts.set(event);
            }
        }
    }

    /** The first event after a cursor, and no later than another, by which one of these lines has run anew. */
    public OptionalInt next(int cursor, int upTo, Set<Integer> lines) {
        return firstOf(
                IntStream.iterate(
                        firsts.nextSetBit(cursor + 1),
                        event -> event >= 0 && event <= upTo,
                        event -> firsts.nextSetBit(event + 1)),
                lines);
    }

    /** The last such event before a cursor. */
    public OptionalInt previous(int cursor, Set<Integer> lines) {
        return firstOf(
                IntStream.iterate(
                        firsts.previousSetBit(Math.max(-1, cursor - 1)),
                        event -> event >= 0,
                        event -> firsts.previousSetBit(event - 1)),
                lines);
    }

    /** The lines that ran between the event before and this one. */
    public List<Integer> linesRunAt(int event) {
        if (event < 0 || !firsts.get(event)) {
            return List.of();
        }
        return trace.get(event).event() instanceof WarpEvent.Statement statement
                ? List.of(statement.line())
                : Call.of(trace.get(event)).orElseThrow().linesRun();
    }

    private OptionalInt firstOf(IntStream events, Set<Integer> lines) {
        return events.filter(event -> !Collections.disjoint(linesRunAt(event), lines))
                .findFirst();
    }
}
