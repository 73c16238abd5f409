package org.splitswap.show.narrate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.narrate.loop.DisplaySentences;
import org.splitswap.show.narrate.loop.HazardSentences;
import org.splitswap.show.narrate.loop.HostSentences;
import org.splitswap.show.narrate.loop.LoopWords;
import org.splitswap.show.narrate.pool.Step;

/** Sums up a step of a pipeline: what ended or ticked, what that set off, and the one other thing most worth saying. */
record FrameCaption(Run run, Step step) {

    /** Whether a step is about the pipeline. One that is about the pool stays so, even if the host blocks at its end. */
    static boolean suits(Step step) {
        return step.events().stream()
                        .anyMatch(event -> event instanceof FrameEvent
                                || event instanceof DisplayEvent
                                || event instanceof Hazard
                                || event instanceof HostEvent.Deadlocks
                                || (event instanceof TaskEvent work && work.subject() instanceof FrameStage))
                || step.events().get(0) instanceof HostEvent;
    }

    String text() {
        if (step.events().get(0) instanceof HostEvent.Deadlocks stuck) {
            return host(stuck).of(stuck);
        }
        return causeAndEffects()
                + trouble()
                        .or(this::lateFrame)
                        .or(this::arrival)
                        .or(this::stall)
                        .or(this::hostBlocks)
                        .map(more -> " " + more)
                        .orElse("");
    }

    private String causeAndEffects() {
        String cause = step.first(TaskEvent.Finish.class)
                .map(this::ended)
                .or(this::refresh)
                .or(() -> step.first(FrameEvent.Tick.class).map(this::ticked))
                .orElseGet(this::queued);
        Map<Boolean, List<String>> byCause = step.all(TaskEvent.Start.class)
                .collect(Collectors.partitioningBy(
                        this::followsFromCause, Collectors.mapping(this::started, Collectors.toList())));
        return cause + listed(", so ", byCause.getOrDefault(true, List.of()))
                + listed("; meanwhile ", byCause.getOrDefault(false, List.of())) + ".";
    }

    /** On a real device, a start may trail its cause into a later step. */
    private boolean followsFromCause(TaskEvent.Start start) {
        Optional<Subject> ended = step.first(TaskEvent.Finish.class).map(TaskEvent::subject);
        Wait.Cause cause = work(start).waitedFor(start.waited()).cause();
        if (ended.isPresent()) {
            return start.waited().on().equals(ended)
                    || (start.waited().on().orElse(null) instanceof Presented
                            && step.first(DisplayEvent.Arrive.class).isPresent());
        }
        return refresh().isPresent()
                ? start.waited().on().orElse(null) instanceof Presented
                : step.first(FrameEvent.Tick.class).isEmpty() || cause == Wait.Cause.TICK;
    }

    private String ticked(FrameEvent.Tick tick) {
        return run.ring().orElseThrow().program().isPresent()
                ? "Tick %s %s"
                        .formatted(
                                tick.frame(),
                                step.first(HostEvent.Resumes.class).isPresent()
                                        ? "wakes the host"
                                        : "comes, and finds the host not waiting for one")
                : "The clock asks for frame " + tick.frame();
    }

    private Optional<String> refresh() {
        return step.first(DisplayEvent.Show.class)
                .filter(show -> step.first(DisplayEvent.Arrive.class).isEmpty())
                .map(show -> "The simulated display refreshes: it shows frame " + show.frame()
                        + show.replaces()
                                .map(old -> " and lets go of frame " + old.frame())
                                .orElse(""))
                .or(() -> step.first(DisplayEvent.Repeat.class)
                        .map(again ->
                                "The simulated display refreshes with no new frame ready, and shows frame %s again"
                                        .formatted(again.frame())));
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
                ? withNothingQueued()
                : "The host queues frame" + (frames.size() == 1 ? " " : "s ") + Phrases.some(frames);
    }

    private String withNothingQueued() {
        if (step.first(HostEvent.Returns.class).isPresent()) {
            return "The host loop returns";
        }
        return step.events().get(0) instanceof HostEvent ? "The host loop runs" : "The pipeline goes on";
    }

    private String ended(TaskEvent.Finish finish) {
        FrameStage work = work(finish);
        if (!isPlainRing()) {
            return "%s ends after %s".formatted(LoopWords.capital(LoopWords.the(work)), Times.format(finish.nanos()));
        }
        return work.stage() == Stage.RENDER
                ? "Frame %s has been drawn and set %s is free".formatted(work.frame(), SetBlock.letter(work.set()))
                : "Frame %s's %s ends after %s"
                        .formatted(work.frame(), work.stage().lane(), Times.format(finish.nanos()));
    }

    private String started(TaskEvent.Start start) {
        FrameStage work = work(start);
        if (!isPlainRing()) {
            boolean sameFrame = step.first(TaskEvent.Finish.class)
                    .filter(finish ->
                            work(finish).frame() == work.frame() && !work.part().isWhole())
                    .isPresent();
            return (sameFrame ? "the " + LoopWords.what(work) : LoopWords.the(work)) + " starts";
        }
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

    /** A deadlock ends the run, so it comes before any other trouble. */
    private Optional<String> trouble() {
        return step.first(HostEvent.Deadlocks.class)
                .map(stuck -> host(stuck).deadlock(stuck))
                .or(() -> step.events().stream()
                        .filter(event -> Symptom.of(event).isPresent())
                        .findFirst()
                        .map(this::trouble));
    }

    private String trouble(Event event) {
        if (event instanceof Hazard hazard) {
            return new HazardSentences(run, hazard).brief();
        }
        if (event instanceof DisplayEvent.Show tear) {
            return DisplaySentences.of(run).shown(tear);
        }
        if (event instanceof DisplayEvent.Drop drop) {
            return "Frame %s replaces frame %s in the mailbox, which is dropped unseen."
                    .formatted(drop.by(), drop.frame());
        }
        RunState after = run.trace().stateAt(step.cursorOf(event));
        return event instanceof PoolEvent.OutOfMemory failure
                ? "Out of memory: " + OutOfMemorySentences.reason(failure.name(), failure.noFit(), after.pool())
                : IncidentSentences.of((FrameEvent.Incident) event, callOf(event), run, after.ring());
    }

    private Optional<String> arrival() {
        return step.first(DisplayEvent.Arrive.class)
                .map(arrive -> DisplaySentences.of(run).of(arrive));
    }

    /** The plain ring's captions speak of sets, and leave the host's waits to its events. */
    private Optional<String> hostBlocks() {
        return step.first(HostEvent.Blocks.class)
                .filter(blocks -> !isPlainRing())
                .map(blocks -> "The host then %s.".formatted(host(blocks).blocked(blocks)));
    }

    private HostSentences host(HostEvent event) {
        return new HostSentences(run, callOf(event));
    }

    private Optional<Call> callOf(Event event) {
        return Call.of(run.trace().get(step.cursorOf(event)));
    }

    private boolean isPlainRing() {
        return run.ring().orElseThrow().isPlainRing();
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
                        .formatted(
                                stall.lane(),
                                isPlainRing()
                                        ? sentences().stallCause(stall)
                                        : LoopSentences.stallCause(run, stall, true)));
    }

    private FrameSentences sentences() {
        return new FrameSentences(run, step.endNanos(), step.after().ring(), true);
    }

    private static FrameStage work(TaskEvent event) {
        return (FrameStage) event.subject();
    }
}
