package org.splitswap.run.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.sched.GraphState;

/** A trace on its way between two processes of one build. Events have the schema that they have in a saved run. */
public final class TraceBytes {
    private TraceBytes() {}

    public static void write(Trace<RunState> trace, DataOutputStream out) throws IOException {
        TreeBytes trees = new TreeBytes();
        RunState start = trace.stateAt(Trace.START);
        trees.write(PoolSchema.of(start.pool()), out);
        trees.write(FrameSchema.of(start.ring()), out);
        out.writeInt(trace.size());
        CallSchema.Writer calls = new CallSchema.Writer();
        for (int index = 0; index < trace.size(); index++) {
            trees.write(RunSchema.of(trace.get(index), calls), out);
        }
    }

    /** {@code tasks} is the size of the run's task graph. */
    public static Trace<RunState> read(DataInputStream in, int tasks) throws IOException {
        TreeBytes trees = new TreeBytes();
        RunState start = new RunState(
                PoolSchema.state(new Fields(trees.read(in))),
                FrameSchema.state(new Fields(trees.read(in))),
                GraphState.pending(tasks));
        List<Entry> entries = new ArrayList<>();
        CallSchema.Reader calls = new CallSchema.Reader();
        for (int left = in.readInt(); left > 0; left--) {
            entries.add(RunSchema.entry(new Fields(trees.read(in)), calls));
        }
        return Trace.of(start, entries, RunState::apply);
    }
}
