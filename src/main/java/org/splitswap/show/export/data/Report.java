package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.run.profile.DisplayStats;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.HazardGroup;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.kernel.OwnKernelSentences;
import org.splitswap.show.narrate.loop.LoopWords;

/** A run as JSON, for scripts. {@code docs/commands.md} describes it; fields may be added, but never renamed. */
public final class Report {
    private static final int FORMAT = 1;

    private final Run run;
    private final JsonGenerator json;
    private final AllocatorFields allocator;

    private Report(Run run, JsonGenerator json) {
        this.run = run;
        this.json = json;
        allocator = AllocatorFields.of(run.layout().allocator());
    }

    public static void write(Run run, PrintWriter out) {
        Json.writeObject(out, json -> new Report(run, json).all());
    }

    /** The fields that say where times come from. */
    public static void device(DeviceInfo device, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("device");
        json.writeStringField("name", device.name());
        json.writeStringField("kind", Keywords.of(device.kind()));
        json.writeEndObject();
        json.writeStringField("timing", device.isMeasured() ? "measured" : "modelled");
    }

    private void all() throws IOException {
        json.writeNumberField("format", FORMAT);
        json.writeStringField("title", run.scenario().title());
        device(run.device(), json);
        if (run.launch().isEmpty()) {
            pool(run.end().pool());
            allocator.report(run, json);
        }
        Narrator narrator = new Narrator(run);
        Json.writeArray(
                json,
                "events",
                run.trace().replay(),
                replayed -> out -> event(replayed.entry(), replayed.after(), narrator.sentence(replayed)));
        if (!run.timeline().isEmpty()) {
            spans();
            json.writeNumberField("makespanNanos", run.timeline().endNanos());
        }
        if (!run.timeline().isEmpty() || run.ring().isPresent()) {
            json.writeNumberField("totalNanos", run.timeline().endNanos());
        }
        if (run.tasks().isPresent()) {
            GraphState end = run.end().graph();
            Json.writeArray(
                    json,
                    "tasks",
                    IntStream.range(0, run.tasks().get().graph().size()).boxed().toList(),
                    task -> out -> task(run.tasks().get(), task, end.of(task)));
        }
        if (run.timeline().stats().isPresent()) {
            frames(run.timeline().stats().get(), run.map().orElseThrow());
        }
        if (run.ring().isPresent()) {
            Json.writeArray(json, "hazards", HazardGroup.all(run), hazard -> out -> hazard(hazard));
        }
        Optional<DisplayStats> display = DisplayStats.of(run);
        if (display.isPresent()) {
            display(display.get());
        }
        Optional<OwnKernelSentences> own = OwnKernelSentences.of(run);
        if (own.isPresent()) {
            KernelFields.ownKernel(own.get(), json);
        }
        if (run.loop().isPresent()) {
            json.writeStringField("program", run.loop().get().text());
        }
        if (run.launch().isPresent()) {
            LaunchFields.write(run.launch().get(), json);
        }
    }

    private void hazard(Hazard hazard) throws IOException {
        json.writeStringField("kind", Keywords.of(hazard.kind()));
        json.writeStringField("buffer", hazard.buffer());
        json.writeNumberField("frame", hazard.frame());
        json.writeArrayFieldStart("lines");
        for (int line : hazard.lines()) {
            json.writeNumber(line);
        }
        json.writeEndArray();
    }

    private void display(DisplayStats display) throws IOException {
        json.writeObjectFieldStart("display");
        json.writeBooleanField("simulated", true);
        json.writeStringField("mode", Keywords.of(display.settings().mode()));
        json.writeNumberField("refreshHertz", display.settings().hertz());
        json.writeNumberField("shown", display.shown());
        json.writeNumberField("dropped", display.dropped());
        json.writeNumberField("torn", display.torn());
        json.writeNumberField("periodNanos", display.periodNanos());
        json.writeNumberField("latencyNanos", display.latencyNanos());
        json.writeEndObject();
    }

    private void line(Entry entry) throws IOException {
        if (entry.line().isPresent()) {
            json.writeNumberField("line", entry.line().getAsInt());
        }
    }

    private void hostEvent(HostEvent event) throws IOException {
        if (event instanceof HostEvent.Blocks blocks) {
            hostWait(blocks.reason(), blocks.on());
        } else if (event instanceof HostEvent.Resumes resumes) {
            hostWait(resumes.reason(), resumes.by());
            json.writeNumberField("nanos", resumes.nanos());
        } else if (event instanceof HostEvent.Deadlocks stuck) {
            hostWait(stuck.reason(), stuck.on());
        }
    }

    private void hostWait(HostEvent.Reason reason, Optional<Subject> command) throws IOException {
        json.writeStringField("reason", Keywords.of(reason));
        if (command.isPresent()) {
            json.writeStringField("name", command.get().name());
        }
    }

    private void pool(PoolView pool) throws IOException {
        json.writeObjectFieldStart("pool");
        json.writeStringField("allocator", pool.layout().allocator().word());
        json.writeNumberField("size", pool.layout().size());
        json.writeNumberField("minBlock", pool.layout().minBlock());
        json.writeNumberField("maxBlock", pool.layout().maxBlock());
        Json.writeArray(json, "blocks", pool.blocks(), block -> out -> block(block));
        Json.writeArray(json, "free", pool.holes(), extent -> out -> extent(extent));
        json.writeNumberField("largestFree", pool.largestFree());
        json.writeNumberField("rounding", pool.roundingBytes());
        json.writeNumberField("fragmentation", pool.fragmentation());
        json.writeNumberField("commonFragmentation", pool.commonFragmentation());
        json.writeNumberField("peakRequested", run.history().peakRequested());
        json.writeNumberField("peakAllocated", run.history().peakAllocated());
        json.writeNumberField("peakReserved", run.history().peakReserved());
        json.writeNumberField("peakDemand", run.history().demand().peakBytes());
        json.writeNumberField("failedRequests", run.history().demand().failed().size());
        json.writeNumberField("failed", run.history().demand().failed().size());
        json.writeNumberField("movedBytes", pool.movedBytes());
        allocator.pool(run, json);
        Json.writeArray(json, "leaks", run.leaks(), block -> out -> block(block));
        json.writeEndObject();
    }

    private void event(Entry entry, RunState after, String sentence) throws IOException {
        Event event = entry.event();
        json.writeNumberField("step", entry.step());
        json.writeStringField("type", EventType.of(event).word());
        json.writeNumberField("timeNanos", entry.timeNanos());
        json.writeStringField("text", sentence);
        if (event instanceof PoolEvent change) {
            poolEvent(change);
        } else if (event instanceof TaskEvent task) {
            work(task.lane(), task.subject());
            if (task instanceof TaskEvent.Stall stall) {
                json.writeStringField("cause", Keywords.of(stall.waited().cause()));
                json.writeNumberField("nanos", stall.nanos());
            }
        } else if (event instanceof GraphEvent change) {
            json.writeStringField("name", change.task().name());
            json.writeStringField("state", Keywords.of(change.state()));
        } else if (event instanceof FrameEvent frame) {
            json.writeNumberField("frame", frame.frame());
            json.writeNumberField("set", frame.set());
            if (frame instanceof FrameEvent.NewBuffers fresh) {
                json.writeNumberField("nanos", fresh.nanos());
            }
        } else if (event instanceof WarpEvent change) {
            WarpFields.write(change, after.group().orElseThrow(), json);
        } else if (event instanceof Hazard hazard) {
            hazard(hazard);
        } else if (event instanceof HostEvent host) {
            hostEvent(host);
        } else if (event instanceof DisplayEvent display) {
            json.writeNumberField("frame", display.frame());
            json.writeNumberField("set", display.set());
            if (display instanceof DisplayEvent.Show show) {
                json.writeBooleanField("torn", show.tears());
            }
        }
        line(entry);
    }

    private void poolEvent(PoolEvent event) throws IOException {
        if (event instanceof PoolEvent.RoundUp request) {
            request(request.name(), request.requested(), request.blockSize());
        } else if (event instanceof PoolEvent.OutOfMemory failure) {
            request(failure.name(), failure.noFit().requested(), failure.noFit().blockSize());
            json.writeStringField("reason", Keywords.of(failure.noFit().reason()));
        } else if (event instanceof PoolEvent.OnBlock change) {
            block(change.block());
        } else if (event instanceof PoolEvent.OnExtent change) {
            extent(change.extent());
        } else if (event.owner().isPresent()) {
            json.writeStringField("name", event.owner().get());
        }
        if (event instanceof PoolEvent.Moved moved) {
            json.writeNumberField("from", moved.from().offset());
        }
        allocator.event(event, json);
    }

    private void spans() throws IOException {
        record OnLane(String lane, Span<Subject> span) {}
        List<OnLane> spans = run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream().map(span -> new OnLane(lane.name(), span)))
                .sorted(Comparator.comparingInt(on -> on.span().startEvent()))
                .toList();
        Json.writeArray(json, "spans", spans, on -> out -> {
            work(on.lane(), on.span().what());
            times(on.span());
            line(run.trace().get(on.span().startEvent()));
        });
    }

    private void frames(FrameStats stats, MapResult map) throws IOException {
        json.writeObjectFieldStart("frames");
        json.writeNumberField("count", stats.count());
        json.writeNumberField("skipped", run.timeline().skipped());
        json.writeNumberField("periodNanos", stats.periodNanos());
        json.writeNumberField("latencyNanos", stats.latencyNanos());
        FramePace pace = FramePace.of(run).orElseThrow();
        json.writeStringField("phase", Keywords.of(pace.phase()));
        if (pace.steady().isPresent()) {
            json.writeNumberField("steadyPeriodNanos", pace.periodNanos());
            json.writeNumberField("steadyLatencyNanos", pace.latencyNanos());
        }
        json.writeObjectFieldStart("stageNanos");
        for (Stage stage : Stage.values()) {
            json.writeNumberField(stage.lane(), stats.stages().nanos(stage));
        }
        json.writeEndObject();
        json.writeNumberField("checkedLabels", map.checkedLabels());
        json.writeNumberField("wrongLabels", map.wrongLabels());
        json.writeEndObject();
    }

    private void task(GraphResult tasks, int task, TaskState state) throws IOException {
        json.writeStringField("name", tasks.graph().task(task).name());
        json.writeStringField("state", Keywords.of(state));
        json.writeNumberField("tries", tasks.tries(task).size());
        if (tasks.lastTry(task).isPresent()) {
            GraphResult.Try last = tasks.lastTry(task).get();
            json.writeStringField("device", Keywords.of(tasks.kindOf(last)));
            times(last.span());
            json.writeBooleanField("standIn", tasks.isStandIn(task, run.device()));
        }
    }

    private void times(Span<?> span) throws IOException {
        json.writeNumberField("startNanos", span.startNanos());
        json.writeNumberField("endNanos", span.endNanos());
    }

    private void work(String lane, Subject subject) throws IOException {
        json.writeStringField("lane", lane);
        json.writeStringField("name", subject.name());
        if (subject instanceof FrameStage work) {
            json.writeNumberField("frame", work.frame());
            json.writeNumberField("set", work.set());
            json.writeNumberField("part", work.part().index());
            json.writeNumberField("parts", work.part().count());
            Optional<String> queue = LoopWords.queueName(run, work);
            if (queue.isPresent()) {
                json.writeStringField("queue", queue.get());
            }
        }
    }

    private void request(String name, long requested, long blockSize) throws IOException {
        json.writeStringField("name", name);
        json.writeNumberField("size", blockSize);
        json.writeNumberField("requested", requested);
    }

    private void block(Block block) throws IOException {
        json.writeStringField("name", block.name());
        extent(block.extent());
        json.writeNumberField("requested", block.requested());
        if (block.reserved()) {
            json.writeBooleanField("reserved", true);
        }
    }

    private void extent(Extent extent) throws IOException {
        json.writeNumberField("offset", extent.offset());
        json.writeNumberField("size", extent.size());
    }
}
