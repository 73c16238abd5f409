package org.splitswap.run;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.pool.PoolEvent;
import org.splitswap.scenario.Operation;
import org.splitswap.trace.Entry;

/** One operation on the pool during a run, and the step that it made. */
public record PoolLine(Operation operation, int step) {
    /** The scenario's own steps, and then whatever else asked the pool for memory or gave it back. */
    public static List<PoolLine> of(Run run) {
        List<PoolLine> lines = new ArrayList<>();
        run.scenario().steps().forEach(operation -> lines.add(new PoolLine(operation, lines.size() + 1)));
        for (int index = run.trace().endOfStep(lines.size()) + 1;
                index < run.trace().size();
                index++) {
            Entry entry = run.trace().get(index);
            if (entry.event() instanceof PoolEvent.RoundUp request) {
                lines.add(new PoolLine(new Operation.Alloc(request.name(), request.requested()), entry.step()));
            } else if (entry.event() instanceof PoolEvent.Free free) {
                lines.add(new PoolLine(new Operation.Free(free.block().name()), entry.step()));
            }
        }
        return List.copyOf(lines);
    }
}
