package org.splitswap.show.figure.compare;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Search;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.draw.Range;

/** The operations on a run's pool, counted from 1, and where each lies in the trace. Operation 0 is the start. */
public final class Operations {
    /** Every frame of an animation asks, and the answer takes a walk through the whole trace. */
    private static final Map<Trace<RunState>, Operations> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private final List<PoolLine> lines;

    /** For each operation, the cursor before its first event and the one after its last. */
    private final int[] before;

    private final int[] after;
    private final @Nullable Extent[] places;
    private final BitSet failed = new BitSet();
    private final LongSummaryStatistics addresses = new LongSummaryStatistics();

    private Operations(Run run) {
        Trace<RunState> trace = run.trace();
        lines = PoolLine.of(run.scenario(), trace).stream()
                .filter(line -> line.step() > 0)
                .toList();
        before = new int[lines.size()];
        after = new int[lines.size()];
        places = new Extent[lines.size() + 1];
        trace.stateAt(Trace.START).pool().blocks().forEach(block -> reach(block.extent()));
        int cursor = Trace.START;
        for (int index = 0; index < lines.size(); index++) {
            PoolLine line = lines.get(index);
            boolean written = line.step() <= run.scenario().steps().size();
            before[index] = written
                    ? cursor
                    : trace.next(cursor, event -> begins(event, line.operation()))
                                    .orElseThrow()
                            - 1;
            cursor = Math.min(trace.last(), before[index] + 1);
            while (cursor < trace.last()
                    && trace.stepAt(cursor + 1) == line.step()
                    && (written || carriesOn(trace.get(cursor + 1).event()))) {
                cursor++;
            }
            after[index] = cursor;
            for (int event = before[index] + 1; event <= cursor; event++) {
                note(trace.get(event).event(), index + 1);
            }
        }
    }

    public static Operations of(Run run) {
        return KNOWN.computeIfAbsent(run.trace(), trace -> new Operations(run));
    }

    private static boolean begins(Event event, Operation operation) {
        return operation instanceof Operation.Request request
                ? event instanceof PoolEvent.RoundUp asked
                        && PoolLine.oneWord(asked.name()).equals(request.name())
                : event instanceof PoolEvent.Free;
    }

    private static boolean carriesOn(Event event) {
        return event instanceof PoolEvent && !(event instanceof PoolEvent.RoundUp || event instanceof PoolEvent.Free);
    }

    private void note(Event event, int operation) {
        if (event instanceof PoolEvent.OnBlock change) {
            reach(change.extent());
            if (!(event instanceof PoolEvent.Moved || (event instanceof PoolEvent.Free free && free.outgrown()))) {
                places[operation] = change.extent();
            }
        }
        if (event instanceof PoolEvent.OutOfMemory
                || event instanceof PoolEvent.Allocate
                || event instanceof PoolEvent.Resize) {
            failed.set(operation, event instanceof PoolEvent.OutOfMemory);
        }
    }

    private void reach(Extent block) {
        addresses.accept(block.offset());
        addresses.accept(block.end());
    }

    public int count() {
        return lines.size();
    }

    public Operation get(int operation) {
        return lines.get(operation - 1).operation();
    }

    /** Whether it is a request that ended with no block. */
    public boolean fails(int operation) {
        return failed.get(operation);
    }

    /** The block that it took, resized or gave back, if any. */
    public Optional<Extent> place(int operation) {
        return operation > count() ? Optional.empty() : Optional.ofNullable(places[operation]);
    }

    /** From the start of the lowest block that there ever is to the end of the highest. */
    public Optional<Range> used() {
        return addresses.getCount() == 0
                ? Optional.empty()
                : Optional.of(new Range(addresses.getMin(), addresses.getMax()));
    }

    /** The operations that are done at a position of the cursor, and the share of the next that is. */
    public double operationAt(double position) {
        int done = Search.first(after.length, index -> after[index] > position);
        return done + (done == after.length ? 0 : Math.max(0, position - before[done]) / (after[done] - before[done]));
    }

    /** The other way round: 2.5 is half way through the events of the third. */
    public double positionAt(double operation) {
        int done = (int) operation;
        if (done >= after.length || done == operation) {
            return cursorAfter(done);
        }
        // To a millionth, so that the end of an event comes back as just that.
        return before[done] + Math.round((operation - done) * (after[done] - before[done]) * 1e6) / 1e6;
    }

    public int cursorBefore(int operation) {
        return before[operation - 1];
    }

    /** The cursor after an operation or, for one that the run does not have, after the nearest that it has. */
    public int cursorAfter(int operation) {
        int own = Math.min(operation, after.length);
        return own < 1 ? Trace.START : after[own - 1];
    }
}
