package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.PoolEvent;

/** One operation on the pool during a run, and the step that it made. */
public record PoolLine(Operation operation, int step) {
    /** The scenario's own steps, and then whatever else asked the pool for memory or gave it back. */
    public static List<PoolLine> of(Scenario scenario, Trace<RunState> trace) {
        List<PoolLine> lines = new ArrayList<>();
        if (scenario.snapshot().isPresent()) {
            List<Operation> all = scenario.stepsFromEmpty();
            int older = all.size() - scenario.steps().size();
            all.forEach(operation -> lines.add(new PoolLine(operation, Math.max(0, lines.size() + 1 - older))));
            return List.copyOf(lines);
        }
        scenario.steps().forEach(operation -> lines.add(new PoolLine(operation, lines.size() + 1)));
        // A live run may have forgotten how its blocks came to be there.
        trace.stateAt(Trace.START)
                .pool()
                .blocks()
                .forEach(block -> lines.add(new PoolLine(Operation.alloc(block.name(), block.requested()), 0)));
        boolean retrying = false;
        for (int index = trace.endOfStep(scenario.steps().size()) + 1; index < trace.size(); index++) {
            Entry entry = trace.get(index);
            if (entry.event() instanceof PoolEvent.RoundUp request && !retrying) {
                lines.add(new PoolLine(Operation.alloc(oneWord(request.name()), request.requested()), entry.step()));
            } else if (entry.event() instanceof PoolEvent.Free free) {
                lines.add(new PoolLine(new Operation.Free(oneWord(free.block().name())), entry.step()));
            }
            retrying = entry.event() instanceof PoolEvent.OutOfMemory
                    || (retrying && !(entry.event() instanceof PoolEvent.Allocate));
        }
        return List.copyOf(lines);
    }

    /** A task's name may have spaces, and a block's in the steps may not. */
    public static String oneWord(String name) {
        return name.replace(' ', '-');
    }
}
