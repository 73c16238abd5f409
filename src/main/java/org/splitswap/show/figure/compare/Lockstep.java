package org.splitswap.show.figure.compare;

import java.util.List;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Search;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.PoolEvent;

/** Ties the cursor of the run on screen to the operations of a comparison, in both directions. */
public final class Lockstep {
    private final Run run;

    /** For each operation, the cursor before its first event and the one after its last. */
    private final int[] before;

    private final int[] after;

    /** How many operations only make the blocks that the run starts with, as a snapshot's or a live run's do. */
    private final int unseen;

    /** The comparison has so many operations, of which the run's are the last. */
    public Lockstep(Run run, int operations) {
        this.run = run;
        Trace<RunState> trace = run.trace();
        List<PoolLine> lines = PoolLine.of(run.scenario(), trace).stream()
                .filter(line -> line.step() > 0)
                .toList();
        unseen = Math.max(0, operations - lines.size());
        before = new int[lines.size()];
        after = new int[lines.size()];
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
        }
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

    public Run run() {
        return run;
    }

    /** The operations that are done at a position of the run's cursor, and the share of the next that is. */
    public double operationAt(double position) {
        int done = Search.first(after.length, index -> after[index] > position);
        return unseen
                + done
                + (done == after.length ? 0 : Math.max(0, position - before[done]) / (after[done] - before[done]));
    }

    /** The run's cursor after an operation or, for one that it does not have, after the nearest that it has. */
    public int cursorAfter(int operation) {
        int own = Math.min(operation - unseen, after.length);
        return own < 1 ? Trace.START : after[own - 1];
    }
}
