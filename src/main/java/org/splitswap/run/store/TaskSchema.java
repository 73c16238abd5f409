package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskRef;

/** The events of lanes and of task graphs in a saved run. */
final class TaskSchema {
    static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "submit",
                    TaskEvent.Submit.class,
                    TaskSchema::onLane,
                    in -> new TaskEvent.Submit(work(in), in.text("lane"))),
            new EventSchema<>(
                    "start",
                    TaskEvent.Start.class,
                    (event, out) -> put(event.waited(), onLane(event, out)),
                    in -> new TaskEvent.Start(work(in), in.text("lane"), waited(in))),
            new EventSchema<>(
                    "finish",
                    TaskEvent.Finish.class,
                    (event, out) -> onLane(event, out).put("nanos", event.nanos()),
                    in -> new TaskEvent.Finish(work(in), in.text("lane"), in.whole("nanos"))),
            new EventSchema<>(
                    "stall",
                    TaskEvent.Stall.class,
                    (event, out) -> put(event.waited(), onLane(event, out).put("nanos", event.nanos())),
                    in -> new TaskEvent.Stall(work(in), in.text("lane"), waited(in), in.whole("nanos"))),
            new EventSchema<>(
                    "ready",
                    GraphEvent.Ready.class,
                    (event, out) -> put("last", event.last(), ofTask(event, out)),
                    in -> new GraphEvent.Ready(task(in), in.optional("last").map(TaskSchema::ref))),
            new EventSchema<>(
                    "wait-for-memory",
                    GraphEvent.WaitForMemory.class,
                    (event, out) -> put(event.shortage(), ofTask(event, out)),
                    in -> new GraphEvent.WaitForMemory(task(in), shortage(in))),
            new EventSchema<>(
                    "place",
                    GraphEvent.Place.class,
                    (event, out) -> put("runnerUp", event.runnerUp(), ofTask(event, out))
                            .put("lane", event.lane())
                            .put("kind", Keywords.of(event.kind()))
                            .put("choices", event.choices())
                            .put("workedNanos", event.workedNanos()),
                    in -> new GraphEvent.Place(
                            task(in),
                            in.text("lane"),
                            in.word("kind", LaneKind.class),
                            in.optional("runnerUp").map(TaskSchema::ref),
                            in.count("choices"),
                            in.whole("workedNanos"))),
            new EventSchema<>(
                    "done",
                    GraphEvent.Done.class,
                    (event, out) -> ofTask(event, out).put("tries", event.tries()),
                    in -> new GraphEvent.Done(task(in), in.count("tries"))),
            new EventSchema<>(
                    "fail",
                    GraphEvent.Fail.class,
                    (event, out) ->
                            ofTask(event, out).put("tries", event.tries()).put("willRetry", event.willRetry()),
                    in -> new GraphEvent.Fail(task(in), in.count("tries"), in.flag("willRetry"))),
            new EventSchema<>(
                    "deadlock",
                    GraphEvent.Deadlock.class,
                    (event, out) -> PoolSchema.put(event.noFit(), ofTask(event, out))
                            .put("otherHolders", event.otherHolders())
                            .set(
                                    "holders",
                                    Fields.array(event.holders(), block -> PoolSchema.put(block, Fields.object()))),
                    in -> new GraphEvent.Deadlock(
                            task(in),
                            PoolSchema.noFit(in),
                            in.list("holders", PoolSchema::block),
                            in.count("otherHolders"))),
            new EventSchema<>(
                    "blocked",
                    GraphEvent.Blocked.class,
                    (event, out) -> put("failed", Optional.of(event.failed()), ofTask(event, out)),
                    in -> new GraphEvent.Blocked(task(in), ref(in.part("failed")))),
            new EventSchema<>(
                    "cancel", GraphEvent.Cancel.class, TaskSchema::ofTask, in -> new GraphEvent.Cancel(task(in))));

    private TaskSchema() {}

    /** What a scenario leaves open for a task that clusters: its memory, and the times that policies expect. */
    static ArrayNode sizes(TaskGraph graph) {
        return Fields.array(
                IntStream.range(0, graph.size()).mapToObj(graph::task).toList(), task -> {
                    ObjectNode out = Fields.object()
                            .put("bytes", task.need() instanceof GraphTask.FromPool own ? own.bytes() : 0);
                    task.kinds().forEach(kind -> out.put(Keywords.of(kind) + "Nanos", task.nanosOn(kind)));
                    return out;
                });
    }

    static TaskGraph graph(TasksSpec spec, List<Fields> sizes) {
        return new TaskGraph(IntStream.range(0, spec.tasks().size())
                .mapToObj(index -> {
                    GraphTask task = spec.tasks().get(index).node();
                    Fields in = sizes.get(index);
                    return new GraphTask(
                            task.name(),
                            task.kinds().stream()
                                    .collect(Collectors.toMap(
                                            kind -> kind, kind -> in.whole(Keywords.of(kind) + "Nanos"))),
                            in.whole("bytes") > 0 ? new GraphTask.FromPool(in.whole("bytes")) : task.need(),
                            task.after(),
                            task.priority(),
                            task.retries());
                })
                .toList());
    }

    static ObjectNode put(String name, Optional<? extends Subject> subject, ObjectNode parent) {
        subject.ifPresent(present -> put(present, parent.putObject(name)));
        return parent;
    }

    static FrameStage stage(Fields in) {
        FrameStage usual = new FrameStage(in.word("stage", Stage.class), in.count("frame"), in.count("set"));
        return new FrameStage(
                usual.stage(),
                usual.frame(),
                usual.set(),
                in.json().has("parts") ? new Part(in.count("part"), in.count("parts")) : usual.part(),
                in.json().has("queue") ? in.count("queue") : usual.queue());
    }

    static Presented presented(Fields in) {
        return new Presented(in.count("presented"), in.count("set"));
    }

    /** A whole stage on the queue of its own number is written as in version 1. */
    private static void putStage(FrameStage work, ObjectNode out) {
        out.put("stage", work.stage().lane()).put("frame", work.frame()).put("set", work.set());
        if (!work.part().isWhole()) {
            out.put("part", work.part().index()).put("parts", work.part().count());
        }
        if (work.queue() != new FrameStage(work.stage(), work.frame(), work.set()).queue()) {
            out.put("queue", work.queue());
        }
    }

    static void put(Subject subject, ObjectNode out) {
        if (subject instanceof FrameStage work) {
            putStage(work, out);
        } else if (subject instanceof Presented frame) {
            out.put("presented", frame.frame()).put("set", frame.set());
        } else if (subject instanceof TaskRef task) {
            out.put("index", task.index())
                    .put("name", task.name())
                    .put("block", task.blockName().orElse(""));
        } else {
            Copier.Copy copy = ((BlockCopy) subject).copy();
            out.put("copy", copy.name())
                    .put("from", copy.from())
                    .put("to", copy.to())
                    .put("bytes", copy.bytes())
                    .put("defragmenting", copy.defragmenting());
        }
    }

    static Subject subject(Fields in) {
        if (in.json().has("presented")) {
            return presented(in);
        }
        if (in.json().has("copy")) {
            return new BlockCopy(new Copier.Copy(
                    in.text("copy"), in.whole("from"), in.whole("to"), in.whole("bytes"), in.flag("defragmenting")));
        }
        return in.json().has("stage") ? stage(in) : ref(in);
    }

    private static TaskRef ref(Fields in) {
        String block = in.text("block");
        return new TaskRef(in.count("index"), in.text("name"), block.isEmpty() ? Optional.empty() : Optional.of(block));
    }

    private static ObjectNode onLane(TaskEvent event, ObjectNode out) {
        return put("work", Optional.of(event.subject()), out).put("lane", event.lane());
    }

    private static Subject work(Fields in) {
        return subject(in.part("work"));
    }

    private static ObjectNode ofTask(GraphEvent event, ObjectNode out) {
        return put("task", Optional.of(event.task()), out);
    }

    private static TaskRef task(Fields in) {
        return ref(in.part("task"));
    }

    private static void put(Wait waited, ObjectNode out) {
        put("waitedOn", waited.on(), out).put("cause", Keywords.of(waited.cause()));
    }

    private static Wait waited(Fields in) {
        return new Wait(
                in.word("cause", Wait.Cause.class), in.optional("waitedOn").map(TaskSchema::subject));
    }

    private static void put(GraphEvent.Shortage shortage, ObjectNode out) {
        if (shortage instanceof GraphEvent.PoolFull full) {
            PoolSchema.put(full.noFit(), out.putObject("poolFull"));
        } else if (shortage instanceof GraphEvent.InUse use) {
            put(use.by(), out.putObject("inUseBy"));
        }
    }

    private static GraphEvent.Shortage shortage(Fields in) {
        return in.optional("poolFull")
                .<GraphEvent.Shortage>map(full -> new GraphEvent.PoolFull(PoolSchema.noFit(full)))
                .or(() -> in.optional("inUseBy").map(user -> new GraphEvent.InUse(ref(user))))
                .orElseGet(GraphEvent.Defragmenting::new);
    }
}
