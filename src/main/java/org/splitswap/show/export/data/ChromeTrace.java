package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.show.narrate.EventLabels;
import org.splitswap.show.narrate.Symptom;
import org.splitswap.show.narrate.loop.HazardSentences;
import org.splitswap.show.narrate.loop.LoopWords;

/** Spans in the Chrome trace event format, which Perfetto opens: a track for each lane and set, for the host's
 * waits and for the screen, a flow for each entry of a wait list, and the pool's use. */
public final class ChromeTrace {
    private final SpanTable table;
    private final Run run;
    private final JsonGenerator json;
    private int flows;

    private ChromeTrace(SpanTable table, JsonGenerator json) {
        this.table = table;
        this.json = json;
        run = table.viewpoint().run();
    }

    public static void write(SpanTable table, OutputStream out) throws IOException {
        Json.writeObject(out, json -> new ChromeTrace(table, json).all());
    }

    private void all() throws IOException {
        json.writeStringField("displayTimeUnit", "ns");
        json.writeArrayFieldStart("traceEvents");
        name("process_name", 0, run.scenario().title() + " (" + run.device().badge() + ")");
        List<Timeline.LaneSpans> lanes = run.timeline().lanes();
        for (int lane = 0; lane < lanes.size(); lane++) {
            name("thread_name", lane, lanes.get(lane).name());
        }
        lanes();
        sets(lanes.size());
        int track = lanes.size() + run.timeline().sets().size();
        marks(track);
        hostAndScreen(track + 2, track + 3);
        memory();
        json.writeEndArray();
    }

    private void lanes() throws IOException {
        Map<Subject, SpanTable.Row> latest = new HashMap<>();
        for (SpanTable.Row row : table.rows()) {
            slice(
                    row.lane(),
                    row.stall()
                            .map(cause -> "stall: " + Keywords.of(cause))
                            .orElse(row.subject().name()),
                    row.stall().isPresent() ? "stall" : "work",
                    row.span());
            if (row.stall().isEmpty()) {
                for (Subject before : predecessors(row)) {
                    SpanTable.Row from = latest.get(before);
                    if (from != null) {
                        flow(from, row);
                    }
                }
                latest.put(row.subject(), row);
            }
        }
    }

    /** A run of format version 1 has no calls, and there each stage waits for the one before. */
    private List<? extends Subject> predecessors(SpanTable.Row row) {
        Optional<Call> call = Call.of(run.trace().get(row.span().startEvent()));
        if (call.isPresent()) {
            return call.get().waitList();
        }
        Subject subject = row.subject();
        if (subject instanceof TaskRef task) {
            TaskGraph graph = run.tasks().orElseThrow().graph();
            return graph.predecessors(task.index()).stream().map(graph::ref).toList();
        }
        return subject instanceof FrameStage work && work.stage() != Stage.UPLOAD
                ? List.of(new FrameStage(Stage.values()[work.stage().ordinal() - 1], work.frame(), work.set()))
                : List.<Subject>of();
    }

    /** Each end lies in the middle of its span, where no neighbour can claim it. */
    private void flow(SpanTable.Row from, SpanTable.Row to) throws IOException {
        flows++;
        for (SpanTable.Row end : List.of(from, to)) {
            event(
                    end.equals(from) ? "s" : "f",
                    end.lane(),
                    "dependency",
                    end.span().startNanos() + end.span().nanos() / 2,
                    out -> {
                        out.writeStringField("cat", "dependency");
                        out.writeStringField("bp", "e");
                        out.writeNumberField("id", flows);
                    });
        }
    }

    private void sets(int firstTrack) throws IOException {
        for (int set = 0; set < run.timeline().sets().size(); set++) {
            name("thread_name", firstTrack + set, "set " + SetBlock.letter(set));
            for (Span<Timeline.SetUse> span : run.timeline().sets().get(set).spans()) {
                if (table.includes(span)) {
                    slice(
                            firstTrack + set,
                            Keywords.of(span.what().role()) + ": frame "
                                    + span.what().frame(),
                            "set",
                            span);
                }
            }
        }
    }

    private void marks(int track) throws IOException {
        name("thread_name", track, "trouble");
        for (Span<Event> incident : run.timeline().incidents().spans()) {
            if (table.includes(incident)) {
                slice(track, Symptom.of(incident.what()).map(Symptom::label).orElseThrow(), "trouble", incident);
            }
        }
        Optional<Marks.Measure> measure = table.viewpoint().marks().measure();
        if (measure.isPresent()) {
            name("thread_name", track + 1, "tape");
            slice(
                    track + 1,
                    measure.get().words(),
                    "tape",
                    new Span<>(measure.get().fromNanos(), measure.get().toNanos(), Trace.START, measure));
        }
    }

    private void hostAndScreen(int hostTrack, int screenTrack) throws IOException {
        List<Span<String>> waits = new ArrayList<>();
        List<Span<String>> shown = new ArrayList<>();
        for (int index = 0; index < run.trace().size(); index++) {
            Entry entry = run.trace().get(index);
            long now = entry.timeNanos();
            Span<String> open = new Span<>(now, run.timeline().endNanos(), index, "");
            if (entry.event() instanceof HostEvent.Blocks) {
                waits.add(named(open, EventLabels.of(entry.event())));
            } else if (entry.event() instanceof HostEvent.Resumes) {
                endLast(waits, now);
            } else if (entry.event() instanceof DisplayEvent.Show show) {
                endLast(shown, now);
                shown.add(named(open, "frame " + show.frame()));
            }
        }
        track(hostTrack, "host", waits);
        track(screenTrack, "simulated display", shown);
    }

    private static Span<String> named(Span<String> span, String name) {
        return new Span<>(span.startNanos(), span.endNanos(), span.startEvent(), name);
    }

    private static void endLast(List<Span<String>> spans, long endNanos) {
        if (!spans.isEmpty()) {
            Span<String> last = spans.remove(spans.size() - 1);
            spans.add(new Span<>(last.startNanos(), endNanos, last.startEvent(), last.what()));
        }
    }

    private void track(int track, String name, List<Span<String>> spans) throws IOException {
        if (!spans.isEmpty()) {
            name("thread_name", track, name);
        }
        for (Span<String> span : spans) {
            if (table.includes(span)) {
                slice(track, span.what(), name, span);
            }
        }
    }

    private void memory() throws IOException {
        long shown = -1;
        int index = 0;
        for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
            PoolView pool = replayed.after().pool();
            long nanos = replayed.entry().timeNanos();
            if (table.includes(new Span<>(nanos, nanos, index++, pool)) && pool.allocatedBytes() != shown) {
                shown = pool.allocatedBytes();
                event("C", 0, "pool bytes", nanos, out -> {
                    out.writeObjectFieldStart("args");
                    out.writeNumberField("allocated", pool.allocatedBytes());
                    out.writeNumberField("rounding", pool.roundingBytes());
                    out.writeEndObject();
                });
            }
        }
    }

    private void slice(int track, String name, String category, Span<?> span) throws IOException {
        String note = table.viewpoint().marks().notes().get(span.startEvent());
        event("X", track, name, span.startNanos(), out -> {
            out.writeStringField("cat", category);
            out.writeNumberField("dur", microseconds(span.nanos()));
            Optional<Call> call = span.startEvent() == Trace.START
                    ? Optional.empty()
                    : Call.of(run.trace().get(span.startEvent()));
            if (note == null && call.isEmpty()) {
                return;
            }
            out.writeObjectFieldStart("args");
            if (note != null) {
                out.writeStringField("note", note);
            }
            if (call.isPresent()) {
                arguments(call.get(), span.what());
            }
            out.writeEndObject();
        });
    }

    private void arguments(Call call, Object what) throws IOException {
        json.writeNumberField("line", call.line());
        if (what instanceof Hazard hazard) {
            json.writeStringField("text", new HazardSentences(run, hazard).brief());
        } else if (what instanceof FrameStage work) {
            json.writeNumberField("part", work.part().index());
            json.writeNumberField("parts", work.part().count());
            Optional<String> queue = LoopWords.queueName(run, work);
            if (queue.isPresent()) {
                json.writeStringField("queue", queue.get());
            }
        }
    }

    private void name(String what, int track, String name) throws IOException {
        event("M", track, what, 0, out -> argument("name", name));
    }

    private void argument(String key, String value) throws IOException {
        json.writeObjectFieldStart("args");
        json.writeStringField(key, value);
        json.writeEndObject();
    }

    private void event(String phase, int track, String name, long nanos, Json.Fields more) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", 1);
        json.writeNumberField("tid", track + 2); // a thread with the process's own number would count as its main one
        json.writeNumberField("ts", microseconds(nanos));
        more.write(json);
        json.writeEndObject();
    }

    private static BigDecimal microseconds(long nanos) {
        return BigDecimal.valueOf(nanos, 3);
    }
}
