package org.splitswap.show.narrate;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.show.narrate.loop.CommandSentences;
import org.splitswap.show.narrate.loop.LoopWords;
import org.splitswap.show.narrate.loop.WaitClauses;

/** Sentences for the commands and sets of any host loop. They claim nothing that only the plain ring guarantees. */
record LoopSentences(Run run, Entry entry, RingState ring, boolean hidesFuture) {
    String text() {
        Event event = entry.event();
        if (event instanceof FrameEvent change) {
            return setChange(change);
        }
        if (event instanceof TaskEvent.Start start) {
            return command().started(start.waited()) + meanwhile();
        }
        if (event instanceof TaskEvent.Stall stall) {
            return "Stall: the %s lane %s, because %s."
                    .formatted(
                            stall.lane(), Stalls.standsIdle(stall, hidesFuture), stallCause(run, stall, hidesFuture));
        }
        return event instanceof TaskEvent.Finish finish
                ? command().finished(finish.nanos())
                : command().submitted();
    }

    CommandSentences command() {
        return new CommandSentences(run, (FrameStage) ((TaskEvent) entry.event()).subject(), Call.of(entry));
    }

    static String stallCause(Run run, TaskEvent.Stall stall, boolean hidesFuture) {
        RingSettings settings = run.ring().orElseThrow();
        WaitClauses clauses = new WaitClauses(run, (FrameStage) stall.subject(), stall.waited());
        // Which frame comes next is part of the future, if those before it may yet be left out.
        boolean mayLeaveOut = settings.dropsFrames()
                || (settings.program().isPresent() && settings.intervalNanos().isPresent());
        return hidesFuture && mayLeaveOut ? clauses.pendingUnnamed() : clauses.pending();
    }

    private String setChange(FrameEvent event) {
        String set = "set " + SetBlock.letter(event.set());
        List<String> buffers = Call.of(entry).map(Call::buffers).orElse(List.of());
        if (event instanceof FrameEvent.TakeSet) {
            String given = buffers.stream()
                    .filter(name -> name.startsWith(SetBlock.letter(event.set()) + "-"))
                    .reduce((earlier, later) -> later)
                    .orElse(set);
            List<String> others = ring.sets().get(event.set()).frames().stream()
                    .filter(frame -> frame != event.frame())
                    .map(String::valueOf)
                    .toList();
            return others.isEmpty()
                    ? "Frame %s's work on %s begins, so %s becomes a back set, out of sight."
                            .formatted(event.frame(), given, set)
                    : "Frame %s's work on %s begins while %s still holds frame%s %s, so the frames share that set."
                            .formatted(event.frame(), given, set, others.size() == 1 ? "" : "s", Phrases.and(others));
        }
        if (event instanceof FrameEvent.Swap) {
            return "Swap: it is frame %s's turn to be shown, so %s becomes the front.".formatted(event.frame(), set);
        }
        String staging = buffers.stream().findFirst().orElse(set + "'s staging");
        if (event instanceof FrameEvent.MapStaging) {
            return "The host maps %s to read frame %s, so nothing should write that buffer until it is unmapped."
                    .formatted(staging, event.frame());
        }
        FrameSentences frames = new FrameSentences(run, entry.timeNanos(), ring, hidesFuture);
        return "Frame %s's render is over, so %s is unmapped and may be written again.%s"
                .formatted(
                        event.frame(),
                        staging,
                        frames.gapBefore(event.frame())
                                .map(gap -> " The frame " + frames.arrival(gap) + ".")
                                .orElse(""));
    }

    /** The oldest other work that is under way: the overlap that queues and sets are for. */
    private String meanwhile() {
        return running()
                .filter(work -> !work.equals(command().work()))
                .findFirst()
                .map(work -> " Meanwhile %s is running.".formatted(LoopWords.the(work)))
                .orElse("");
    }

    private Stream<FrameStage> running() {
        long now = entry.timeNanos();
        return run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().visible(now + 1, now - 1, 0).stream())
                .sorted(Comparator.comparingInt(Span::startEvent))
                .map(Span::what)
                .filter(FrameStage.class::isInstance)
                .map(FrameStage.class::cast);
    }
}
