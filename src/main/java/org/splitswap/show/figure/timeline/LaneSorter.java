package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.Layers;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.LoopListing;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Rows;

/** Sorts a run's spans into rows by stage, by queue or by engine. Renders are on the host, and have the last row in each. */
record LaneSorter(Run run, Supplier<CommandIndex> commands) {
    LaneRows sort(Rows by) {
        List<LaneRows.Row> lanes = new ArrayList<>();
        switch (by) {
            case STAGE ->
                Stream.of(Stage.UPLOAD, Stage.COMPUTE, Stage.READBACK)
                        .forEach(stage -> lanes.addAll(ofStage(capitalised(stage.lane()), stage)));
            case QUEUE ->
                spans(Stage.UPLOAD, Stage.COMPUTE, Stage.READBACK)
                        .collect(Collectors.groupingBy(
                                span -> ((FrameStage) span.what()).queue(), TreeMap::new, Collectors.toList()))
                        .forEach((queue, spans) -> lanes.addAll(rows(queueName(run, queue), spans, true)));
            case ENGINE -> lanes.addAll(engines());
        }
        lanes.addAll(ofStage("Render (host)", Stage.RENDER));
        run.timeline().lanes().stream()
                .filter(lane -> lane.stage().isEmpty())
                .forEach(lane -> lanes.add(
                        new LaneRows.Row(capitalised(lane.name()), Optional.empty(), lane.work(), lane.stalls())));
        return new LaneRows(by, List.copyOf(lanes));
    }

    private List<LaneRows.Row> engines() {
        boolean measured = run.device().isMeasured();
        List<LaneRows.Row> compute = ofStage(measured ? "Kernels" : "Compute engine", Stage.COMPUTE);
        Stream<List<LaneRows.Row>> engines = measured
                        || run.ring().orElseThrow().copyEngines() == 1
                ? Stream.of(
                        rows(
                                measured ? "Transfers" : "Copy engine",
                                spans(Stage.UPLOAD, Stage.READBACK).toList(),
                                false),
                        compute)
                : Stream.of(
                        ofStage("Upload engine", Stage.UPLOAD), compute, ofStage("Readback engine", Stage.READBACK));
        return engines.flatMap(List::stream).toList();
    }

    private List<LaneRows.Row> ofStage(String name, Stage stage) {
        List<Timeline.LaneSpans> own = lanesOf(stage).toList();
        // Before its first command ends, a live run has nothing but its empty rows to show.
        if (own.size() == 1
                && (run.timeline().isEmpty() || !own.get(0).stalls().spans().isEmpty() || isOnOneQueue(own.get(0)))) {
            return List.of(new LaneRows.Row(
                    name, Optional.of(stage), own.get(0).work(), own.get(0).stalls()));
        }
        return rows(name, spans(stage).toList(), false);
    }

    private static boolean isOnOneQueue(Timeline.LaneSpans lane) {
        return lane.work().spans().stream()
                        .mapToInt(span -> span.what() instanceof FrameStage work ? work.queue() : 0)
                        .distinct()
                        .count()
                == 1;
    }

    /** None for no spans, and more than one where they overlap. A queue is also idle while its first command waits. */
    private List<LaneRows.Row> rows(String name, List<Span<Subject>> spans, boolean isQueue) {
        if (spans.isEmpty()) {
            return List.of();
        }
        List<Stage> stages = spans.stream()
                .map(span -> ((FrameStage) span.what()).stage())
                .distinct()
                .toList();
        Optional<Stage> stage = stages.size() == 1 ? Optional.of(stages.get(0)) : Optional.empty();
        Optional<Timeline.LaneSpans> whole = stage.flatMap(only -> lanesOf(only).findFirst())
                .filter(lane -> lane.work().spans().size() == spans.size()
                        && !lane.stalls().spans().isEmpty());
        if (whole.isPresent()) {
            return List.of(new LaneRows.Row(
                    name, stage, whole.get().work(), whole.get().stalls()));
        }
        List<Track<Subject>> layers = Layers.of(spans);
        return IntStream.range(0, layers.size())
                .mapToObj(layer -> new LaneRows.Row(
                        layer == 0 ? name : "",
                        stage,
                        layers.get(layer),
                        new Track<>(layers.size() == 1 ? idle(layers.get(0).spans(), isQueue) : List.of())))
                .toList();
    }

    /** The trace has stalls only by stage. Any other row is idle for the host until its next command is issued, and then for what that waits for. */
    private List<Span<TaskEvent.Stall>> idle(List<Span<Subject>> spans, boolean fromFirstIssue) {
        Trace<RunState> trace = run.trace();
        List<Span<TaskEvent.Stall>> idle = new ArrayList<>();
        int lastEnded = Trace.START;
        for (Span<Subject> span : spans) {
            CommandIndex.Command next =
                    commands.get().startedBy(span.what(), span.startEvent()).orElseThrow();
            TaskEvent.Start start =
                    (TaskEvent.Start) trace.get(span.startEvent()).event();
            Wait waited = ((FrameStage) span.what()).waitedFor(start.waited());
            boolean waitsAfterIssue =
                    trace.timeAt(next.issued()) < span.startNanos() && next.issued() > lastEnded && isOnDevice(waited);
            if (lastEnded != Trace.START) {
                addIdle(
                        idle,
                        lastEnded,
                        waitsAfterIssue ? next.issued() : span.startEvent(),
                        start,
                        waitsAfterIssue || isOverBy(lastEnded, waited) ? Wait.HOST : waited);
            }
            if (waitsAfterIssue && (fromFirstIssue || lastEnded != Trace.START)) {
                addIdle(idle, next.issued(), span.startEvent(), start, waited);
            }
            lastEnded = next.ended();
        }
        return idle;
    }

    /** What ended before a row fell idle cannot be why it did. A real host takes time to issue one command after another. */
    private boolean isOverBy(int event, Wait waited) {
        return waited.on()
                .flatMap(on -> commands.get().startedBy(on, event))
                .filter(awaited -> awaited.ended() <= event)
                .isPresent();
    }

    private static boolean isOnDevice(Wait waited) {
        return switch (waited.cause()) {
            case DEPENDENCY, BUSY_LANE, QUEUE, ENGINE -> true;
            case MEMORY, BUFFER_SET, WRONG_SET, TICK, HOST, HOST_WAIT, DISPLAY -> false;
        };
    }

    private void addIdle(
            List<Span<TaskEvent.Stall>> idle, int fromEvent, int toEvent, TaskEvent.Start next, Wait waited) {
        long from = run.trace().timeAt(fromEvent);
        long to = run.trace().timeAt(toEvent);
        if (to > from) {
            idle.add(new Span<>(
                    from, to, fromEvent, new TaskEvent.Stall(next.subject(), next.lane(), waited, to - from)));
        }
    }

    /** A run of the first format has no loop, and so no names. */
    static String queueName(Run run, int queue) {
        List<String> names = run.loop().map(LoopListing::queues).orElse(List.of());
        return queue >= 0 && queue < names.size() ? names.get(queue) : "queue " + queue;
    }

    private Stream<Timeline.LaneSpans> lanesOf(Stage stage) {
        return run.timeline().lanes().stream().filter(lane -> lane.stage().equals(Optional.of(stage)));
    }

    private Stream<Span<Subject>> spans(Stage... stages) {
        return Stream.of(stages).flatMap(this::lanesOf).flatMap(lane -> lane.work().spans().stream());
    }

    private static String capitalised(String name) {
        return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    }
}
