package org.splitswap.show.figure.compare;

import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.fit.FitEvent;

/** What a run of steps alone has cost so far, after each of its operations. Operation 0 is the start. */
public final class PoolTally {
    /**
     * The pool after some operations, and the totals up to there.
     *
     * @param failures the requests that got no block. One that fitted after defragmenting is not among them.
     * @param highestAddress the end of the highest block that there has been, counted from 0
     * @param holesSearched the holes that a fit has looked at, in failed searches too
     */
    public record Standing(PoolView pool, int failures, long highestAddress, long holesSearched) {}

    private final Run run;
    private final int[] failures;
    private final long[] highest;
    private final long[] searched;

    public PoolTally(Run run) {
        this.run = run;
        failures = new int[run.steps() + 1];
        highest = new long[failures.length];
        searched = new long[failures.length];
        highest[0] = run.trace().stateAt(Trace.START).pool().blocks().stream()
                .mapToLong(block -> block.extent().end())
                .max()
                .orElse(0);
        int step = 0;
        for (int index = 0; index < run.trace().size(); index++) {
            Entry entry = run.trace().get(index);
            if (entry.step() > step) {
                step = entry.step();
                failures[step] = failures[step - 1];
                highest[step] = highest[step - 1];
                searched[step] = searched[step - 1];
            }
            count(entry.event(), step);
        }
    }

    private void count(Event event, int step) {
        if (event instanceof PoolEvent.OutOfMemory) {
            failures[step] = failures[step - 1] + 1;
        } else if (event instanceof FitEvent.HoleSearch search) {
            searched[step] += search.searched();
        } else if (event instanceof PoolEvent.OnBlock change) {
            highest[step] = Math.max(highest[step], change.extent().end());
            if (event instanceof PoolEvent.Allocate || event instanceof PoolEvent.Resize) {
                failures[step] = failures[step - 1];
            }
        }
    }

    public int operations() {
        return failures.length - 1;
    }

    /** Past the last operation, things stay as that left them. */
    public Standing after(int operation) {
        int step = Math.min(operation, operations());
        return new Standing(
                run.trace().stateAt(run.trace().endOfStep(step)).pool(), failures[step], highest[step], searched[step]);
    }

    public boolean fails(int operation) {
        return operation >= 1 && operation <= operations() && failures[operation] > failures[operation - 1];
    }

    public long highestAddress() {
        return highest[operations()];
    }
}
