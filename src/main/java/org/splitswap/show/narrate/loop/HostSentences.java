package org.splitswap.show.narrate.loop;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.RingSettings;

/** Why the thread that runs the host loop stops, goes on, or can never go on. */
public record HostSentences(Run run, Optional<Call> call) {
    public String of(HostEvent event) {
        if (event instanceof HostEvent.Blocks blocks) {
            return "The host %s.".formatted(blocked(blocks));
        }
        if (event instanceof HostEvent.Resumes resumes) {
            return resumed(resumes);
        }
        if (event instanceof HostEvent.Deadlocks stuck) {
            return deadlock(stuck) + " " + cure(stuck);
        }
        int inFlight = ((HostEvent.Returns) event).inFlight();
        return inFlight == 0
                ? "The host loop returns, and no command is left in flight."
                : "The host loop returns, but the run goes on, because %s yet to end."
                        .formatted(Counts.of(inFlight, "command") + (inFlight == 1 ? " has" : " have"));
    }

    /** To follow "the host". */
    public String blocked(HostEvent.Blocks blocks) {
        String line = LoopWords.onLine(call);
        String pending = blocks.on().map(LoopWords::hasYetToEnd).orElse(noneComplete());
        return switch (blocks.reason()) {
            case EVENT -> "blocks%s, because %s, and issues nothing until then".formatted(line, pending);
            case QUEUE ->
                "blocks%s until %s is empty%s"
                        .formatted(
                                line,
                                blocks.on().orElse(null) instanceof FrameStage last
                                        ? LoopWords.queue(run, last)
                                        : "the queue",
                                blocks.on()
                                        .map(last -> ", because " + LoopWords.hasYetToEnd(last))
                                        .orElse(""));
            case ANY_EVENT -> "blocks%s, because %s".formatted(line, pending);
            case TICK -> "blocks%s, because the next tick has yet to come".formatted(line);
            case POLLING -> "spins%s, asking over and over, because %s".formatted(line, pending);
            case DRIVER_FULL ->
                "blocks%s, because so many commands are in flight that the driver takes no more".formatted(line);
        };
    }

    private String noneComplete() {
        List<String> awaited = call.stream()
                .flatMap(made -> made.waitList().stream())
                .map(LoopWords::the)
                .distinct()
                .toList();
        return awaited.size() < 2
                ? "none of the events that it asks about is complete"
                : "none of %s is complete".formatted(Phrases.some(awaited));
    }

    private String resumed(HostEvent.Resumes resumes) {
        String why = resumes.by()
                .map(LoopWords::hasEnded)
                .orElse(resumes.reason() == HostEvent.Reason.TICK ? "the clock has ticked" : "its wait is over");
        return "The host goes on after %s%s, because %s%s."
                .formatted(
                        Times.format(resumes.nanos()),
                        LoopWords.onLine(call),
                        why,
                        switch (resumes.reason()) {
                            case QUEUE -> ", which empties the queue";
                            case DRIVER_FULL -> ", which makes room in the driver";
                            case EVENT, ANY_EVENT, TICK, POLLING -> "";
                        });
    }

    /** What can never come. */
    public String deadlock(HostEvent.Deadlocks stuck) {
        String waiter = call.map(made -> "line " + made.line()).orElse("the run");
        if (stuck.onScreen().isEmpty()) {
            return stuck.reason() == HostEvent.Reason.TICK
                    ? "Deadlock: %s waits for the next tick, but this scenario has no interval, so none will ever come."
                            .formatted(waiter)
                    : "Deadlock: %s waits for %s, and nothing is running that could end it."
                            .formatted(waiter, stuck.on().map(LoopWords::the).orElse("an event"));
        }
        Presented shown = stuck.onScreen().get();
        return "Deadlock: %s waits for %sthe screen to let go of frame %s. A frame stays on screen until another replaces it, and no other can be presented before this wait ends."
                .formatted(
                        waiter,
                        stuck.on()
                                .filter(on -> !on.equals(shown))
                                .map(on -> LoopWords.the(on) + ", which in turn waits for ")
                                .orElse(""),
                        shown.frame());
    }

    private String cure(HostEvent.Deadlocks stuck) {
        if (stuck.onScreen().isPresent()) {
            RingSettings ring = run.ring().orElseThrow();
            return ring.sets() == 1
                            && ring.program()
                                    .map(LoopSource.Bundled.class::isInstance)
                                    .orElse(true)
                    ? "A display needs at least two sets."
                    : "Present the next frame first, from a second staging buffer.";
        }
        return stuck.reason() == HostEvent.Reason.TICK
                ? "Give the pipeline an interval, or take next_tick out."
                : "Wait only for commands that can end.";
    }
}
