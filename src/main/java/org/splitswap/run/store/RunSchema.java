package org.splitswap.run.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.simt.trace.KernelLine;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WorkGroup;

/** A saved run as JSON: one object of small fields, and the events one by one. */
final class RunSchema {
    private static final List<EventSchema<?>> EVENTS = Stream.of(
                    PoolSchema.EVENTS, TaskSchema.EVENTS, FrameSchema.EVENTS, LoopSchema.EVENTS, WarpSchema.EVENTS)
            .flatMap(List::stream)
            .toList();
    private static final Map<Class<?>, EventSchema<?>> BY_TYPE =
            EVENTS.stream().collect(Collectors.toMap(EventSchema::type, schema -> schema));
    private static final Map<String, EventSchema<?>> BY_WORD =
            EVENTS.stream().collect(Collectors.toMap(EventSchema::word, schema -> schema));

    private RunSchema() {}

    /** The oldest version that can hold a run. All that version 2 added comes with a host loop, or with a key that version 1 lacks. */
    static int version(Run run) {
        if (run.launch().isPresent() || run.scenario().ownKernel().isPresent()) {
            return 4;
        }
        if (needsVersion3(run)) {
            return 3;
        }
        return run.loop().isPresent()
                        || !run.ring().map(RingSettings::isPlainRing).orElse(true)
                ? 2
                : 1;
    }

    /** Version 3 added the other allocators, the conventions, streams, and the steps that do nothing. */
    private static boolean needsVersion3(Run run) {
        return !PoolSchema.isPlainBuddy(run.layout())
                || run.scenario().steps().stream()
                        .anyMatch(step -> step instanceof Operation.Request request && request.stream() != 0)
                || run.trace()
                        .next(
                                Trace.START,
                                event -> event instanceof PoolEvent.AlreadyAllocated
                                        || event instanceof PoolEvent.NotOffered)
                        .isPresent();
    }

    static ObjectNode of(Entry entry, CallSchema.Writer calls) {
        ObjectNode out = Fields.object().put("timeNanos", entry.timeNanos()).put("step", entry.step());
        requireNonNull(BY_TYPE.get(entry.event().getClass())).write(entry.event(), out);
        Call.of(entry).ifPresent(call -> calls.put(call, out));
        if (entry.origin() instanceof KernelLine origin) {
            out.put("line", origin.line());
        }
        return out;
    }

    static Entry entry(Fields in, CallSchema.Reader calls) {
        EventSchema<?> schema = BY_WORD.get(in.text("type"));
        if (schema == null) {
            throw new BadInputException("it has an event of an unknown type");
        }
        Event event = schema.reader().apply(in);
        return new Entry(
                in.whole("timeNanos"),
                in.count("step"),
                event,
                event instanceof WarpEvent ? new KernelLine(in.count("line")) : calls.read(in));
    }

    /** Everything but the events. */
    static ObjectNode of(SavedRun saved, Path file) {
        Run run = saved.run();

        RunState start = run.trace().stateAt(Trace.START);
        ObjectNode out = Fields.object()
                .put("scenario", scenarioText(run.scenario(), file))
                .put("cursor", saved.cursor());
        out.set("device", DeviceSchema.of(run.device()));
        out.set("remarks", Fields.texts(run.notes()));
        out.set(
                "notes",
                Fields.array(
                        saved.marks().notes().entrySet(),
                        note -> Fields.object().put("event", note.getKey()).put("text", note.getValue())));
        saved.marks()
                .measure()
                .ifPresent(tape ->
                        out.putObject("tape").put("fromNanos", tape.fromNanos()).put("toNanos", tape.toNanos()));
        if (run.launch().isPresent()) {
            return out.set(
                    "launch", LaunchSchema.of(run.launch().get(), start.group().orElseThrow()));
        }
        out.set("pool", PoolSchema.of(start.pool()));
        out.set("ring", FrameSchema.of(start.ring()));
        run.tasks().ifPresent(tasks -> out.set("tasks", TaskSchema.sizes(tasks.graph())));
        run.map().ifPresent(map -> out.set("map", MapSchema.of(map)));
        run.loop().ifPresent(loop -> out.set("loop", LoopSchema.of(loop)));
        return out;
    }

    static String scenarioText(Scenario scenario, Path file) {
        return ScenarioWriter.writeFor(file, ScenarioWriter.withProgramText(scenario));
    }

    static SavedRun run(Fields in, List<Entry> entries, Path file) {
        Scenario scenario = ScenarioReader.parseSaved(in.text("scenario"), file);
        DeviceInfo device = DeviceSchema.device(in.part("device"));
        Run run = scenario.launch().isPresent()
                ? launchRun(in, entries, scenario, device)
                : poolRun(in, entries, scenario, device);
        SortedMap<Integer, String> notes = new TreeMap<>();
        in.list("notes", note -> note)
                .forEach(note -> notes.put(Objects.checkIndex(note.count("event"), entries.size()), note.text("text")));
        return new SavedRun(
                run,
                new Marks(
                        notes,
                        in.optional("tape")
                                .map(tape -> Marks.Measure.between(tape.whole("fromNanos"), tape.whole("toNanos")))),
                Math.max(Trace.START, Math.min(run.trace().last(), in.count("cursor"))));
    }

    private static Run launchRun(Fields in, List<Entry> entries, Scenario scenario, DeviceInfo device) {
        Fields launch = in.part("launch");
        WorkGroup group = new WorkGroup(scenario.launch().orElseThrow().range(), launch.count("group"));
        return Run.ofLaunch(
                scenario,
                device,
                LaunchSchema.start(launch, group),
                entries,
                LaunchSchema.launch(launch, group),
                in.textList("remarks"));
    }

    private static Run poolRun(Fields in, List<Entry> entries, Scenario scenario, DeviceInfo device) {
        Optional<TaskGraph> graph =
                scenario.tasks().map(tasks -> TaskSchema.graph(tasks, in.list("tasks", task -> task)));
        RunState start = new RunState(
                PoolSchema.state(in.part("pool")),
                FrameSchema.state(in.part("ring")),
                GraphState.pending(graph.map(TaskGraph::size).orElse(0)));
        return Run.of(
                        Snapshot.in(start.pool(), entries)
                                .map(snapshot -> snapshot.restoredTo(scenario))
                                .orElse(scenario),
                        device,
                        Trace.of(start, entries, RunState::apply),
                        scenario.pipeline().map(pipeline -> MapSchema.record(in.part("map"), pipeline, device)),
                        graph,
                        in.textList("remarks"))
                .withLoop(in.optional("loop").map(LoopSchema::listing));
    }
}
