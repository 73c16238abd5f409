package org.splitswap.run.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.sched.GraphState;

/** A trace on its way between two processes of one build. Events have the schema that they have in a saved run. */
public final class TraceBytes {
    /** So many events make one piece of JSON, which bounds the memory that a long trace needs on the way. */
    private static final int EVENTS_A_PIECE = 1000;

    private static final ObjectMapper JSON = new ObjectMapper();

    private TraceBytes() {}

    public static void write(Trace<RunState> trace, DataOutputStream out) throws IOException {
        RunState start = trace.stateAt(Trace.START);
        write(PoolSchema.of(start.pool()), out);
        write(FrameSchema.of(start.ring()), out);
        out.writeInt(trace.size());
        for (int first = 0; first < trace.size(); first += EVENTS_A_PIECE) {
            write(
                    Fields.array(
                            IntStream.range(first, Math.min(trace.size(), first + EVENTS_A_PIECE))
                                    .mapToObj(trace::get)
                                    .toList(),
                            RunSchema::of),
                    out);
        }
    }

    /** {@code tasks} is the size of the run's task graph. */
    public static Trace<RunState> read(DataInputStream in, int tasks) throws IOException {
        RunState start = new RunState(
                PoolSchema.state(new Fields(piece(in))),
                FrameSchema.state(new Fields(piece(in))),
                GraphState.pending(tasks));
        int size = in.readInt();
        List<Entry> entries = new ArrayList<>(size);
        while (entries.size() < size) {
            piece(in).forEach(event -> entries.add(RunSchema.entry(new Fields(event))));
        }
        return Trace.of(start, entries, RunState::apply);
    }

    /** Loads the code that the first trace would otherwise wait for. */
    public static void prepare() {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            write(RunSchema.of(new Entry(0, 1, new PoolEvent.NothingToFree(""))), new DataOutputStream(bytes));
            piece(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(JsonNode piece, DataOutputStream out) throws IOException {
        byte[] bytes = JSON.writeValueAsBytes(piece);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static JsonNode piece(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return JSON.readTree(bytes);
    }
}
