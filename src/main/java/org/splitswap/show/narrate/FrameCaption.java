package org.splitswap.show.narrate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;

/** Sums up a step of a pipeline: what ended or ticked, what that set off, and the one other thing most worth saying. */
record FrameCaption(Run run, Step step) {
    String text() {
        return causeAndEffects()
                + trouble()
                        .or(this::lateFrame)
                        .or(this::stall)
                        .map(more -> " " + more)
                        .orElse("");
    }

    private String causeAndEffects() {
        Optional<TaskEvent.Finish> finish = step.first(TaskEvent.Finish.class);
        Optional<FrameEvent.Tick> tick = step.first(FrameEvent.Tick.class);
        String cause = finish.map(FrameCaption::ended)
                .or(() -> tick.map(asked -> "The clock asks for frame " + asked.frame()))
                .orElseGet(this::queued);
        // On a real device, a start may trail its cause into a later step.
        Map<Boolean, List<String>> byCause = step.all(TaskEvent.Start.class)
                .collect(Collectors.partitioningBy(
                        start -> finish.isPresent()
                                ? start.waited().on().equals(finish.map(TaskEvent::subject))
                                : tick.isEmpty()
                                        || work(start).waitedFor(start.waited()).cause() == Wait.Cause.TICK,
                        Collectors.mapping(this::started, Collectors.toList())));
        return cause + listed(", so ", byCause.getOrDefault(true, List.of()))
                + listed("; meanwhile ", byCause.getOrDefault(false, List.of())) + ".";
    }

    private static String listed(String joint, List<String> clauses) {
        return clauses.isEmpty() ? "" : joint + Phrases.and(clauses);
    }

    private String queued() {
        List<String> frames = step.all(TaskEvent.Submit.class)
                .map(submit -> Integer.toString(work(submit).frame()))
                .distinct()
                .toList();
        return frames.isEmpty()
                ? "The pipeline goes on"
                : "The host queues frame" + (frames.size() == 1 ? " " : "s ") + Phrases.some(frames);
    }

    private static String ended(TaskEvent.Finish finish) {
        FrameStage work = work(finish);
        return work.stage() == Stage.RENDER
                ? "Frame %s has been drawn and set %s is free".formatted(work.frame(), SetBlock.letter(work.set()))
                : "Frame %s's %s ends after %s"
                        .formatted(work.frame(), work.stage().lane(), Times.format(finish.nanos()));
    }

    private String started(TaskEvent.Start start) {
        FrameStage work = work(start);
        String set = "set " + SetBlock.letter(work.set());
        return switch (work.stage()) {
            case UPLOAD -> "frame %s starts to upload into %s".formatted(work.frame(), set);
            case COMPUTE -> "frame %s starts its kernel".formatted(work.frame());
            case READBACK -> "frame %s starts its readback".formatted(work.frame());
            case RENDER ->
                step.after().ring().sets().size() > 1
                        ? "%s swaps to the front to draw frame %s".formatted(set, work.frame())
                        : "the host starts to draw frame " + work.frame();
        };
    }

    private Optional<String> trouble() {
        return step.events().stream()
                .filter(event -> Symptom.of(event).isPresent())
                .findFirst()
                .map(event -> event instanceof PoolEvent.OutOfMemory failure
                        ? "Out of memory: "
                                + OutOfMemorySentences.reason(
                                        failure.name(),
                                        failure.noFit(),
                                        run.trace()
                                                .stateAt(step.cursorOf(failure))
                                                .pool())
                        : IncidentSentences.of(
                                (FrameEvent.Incident) event,
                                run,
                                run.trace().stateAt(step.cursorOf(event)).ring()));
    }

    private Optional<String> lateFrame() {
        return step.first(FrameEvent.UnmapStaging.class)
                .flatMap(unmap -> sentences().gapBefore(unmap.frame()))
                .filter(gap -> gap.nanos() > run.ring().orElseThrow().budgetNanos())
                .map(gap ->
                        "Frame %s %s.".formatted(gap.what().frame(), sentences().arrival(gap)));
    }

    private Optional<String> stall() {
        return step.all(TaskEvent.Stall.class)
                .filter(stall -> step.all(TaskEvent.Start.class)
                        .noneMatch(start -> start.subject().equals(stall.subject())))
                .findFirst()
                .map(stall -> "The %s lane now stands idle, because %s."
                        .formatted(stall.lane(), sentences().stallCause(stall)));
    }

    private FrameSentences sentences() {
        return new FrameSentences(run, step.endNanos(), step.after().ring(), true);
    }

    private static FrameStage work(TaskEvent event) {
        return (FrameStage) event.subject();
    }
}
