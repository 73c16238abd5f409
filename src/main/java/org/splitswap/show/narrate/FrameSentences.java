package org.splitswap.show.narrate;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.show.narrate.loop.WaitClauses;

/**
 * Sentences for the events of the plain ring, given the time of one and the sets after it. There a frame has a whole set to
 * itself, so they speak of sets, and need no calls: runs of format version 1 have none.
 */
record FrameSentences(Run run, long timeNanos, RingState ring, boolean hidesFuture) {
    String of(Event event) {
        if (event instanceof FrameEvent change) {
            return setChange(change);
        }
        FrameStage work = (FrameStage) ((TaskEvent) event).subject();
        if (event instanceof TaskEvent.Start start) {
            return causeOf(start) + meanwhile(work.set());
        }
        if (event instanceof TaskEvent.Finish finish) {
            return "Frame %s's %s ends after %s: %s."
                    .formatted(work.frame(), work.stage().lane(), Times.format(finish.nanos()), result(work));
        }
        if (event instanceof TaskEvent.Stall stall) {
            return "Stall: the %s lane %s, because %s."
                    .formatted(stall.lane(), Stalls.standsIdle(stall, hidesFuture), stallCause(stall));
        }
        return submit(work);
    }

    private String submit(FrameStage work) {
        return switch (work.stage()) {
            case UPLOAD -> "The host queues frame %s's upload, because %s.".formatted(work.frame(), whyQueued(work));
            case COMPUTE ->
                "The host queues frame %s's kernel at once, with the upload on its wait list, so the device need not wait for the host."
                        .formatted(work.frame());
            case READBACK ->
                "The host queues frame %s's readback too, with the kernel on its wait list, and is then free for other work."
                        .formatted(work.frame());
            case RENDER ->
                "Frame %s's results have reached the host, so it joins the queue to be rendered."
                        .formatted(work.frame());
        };
    }

    private String whyQueued(FrameStage work) {
        String set = set(work.set());
        if (waitsOnBack() && work.frame() > 0) {
            return "the loop is no longer waiting for an earlier frame";
        }
        if (settings().fault() == Fault.NO_BACKPRESSURE) {
            return "the clock has asked for it";
        }
        return settings().intervalNanos().isPresent() || settings().fault() == Fault.DOUBLE_MAP
                ? "the clock has asked for it and %s is free".formatted(set)
                : set + " is free";
    }

    String causeOf(TaskEvent.Start start) {
        FrameStage work = (FrameStage) start.subject();
        Wait waited = work.waitedFor(start.waited());
        String why =
                switch (waited.cause()) {
                    case DEPENDENCY -> "its " + waitedFor(waited).stage().lane() + " has ended";
                    case BUSY_LANE ->
                        "frame %s has left the %s lane"
                                .formatted(
                                        waitedFor(waited).frame(), work.stage().lane());
                    case BUFFER_SET ->
                        "frame %s has been drawn, which freed that set"
                                .formatted(waitedFor(waited).frame());
                    case WRONG_SET ->
                        "the loop has stopped waiting for frame "
                                + waitedFor(waited).frame();
                    case TICK -> "the clock has asked for it";
                    case MEMORY, HOST -> "nothing stands in its way";
                    case QUEUE, ENGINE, HOST_WAIT, DISPLAY -> new WaitClauses(run, work, waited).over();
                };
        String what =
                switch (work.stage()) {
                    case UPLOAD -> "starts to upload %s into %s".formatted(points(), set(work.set()));
                    case COMPUTE -> "starts its kernel on %s".formatted(set(work.set()));
                    case READBACK ->
                        "starts its readback from "
                                + (sharesOutput() && settings().readback() ? "the shared output" : set(work.set()));
                    case RENDER ->
                        sharesOutput()
                                ? "is drawn from the shared staging"
                                : "is drawn from %s%s".formatted(set(work.set()), sets() > 1 ? ", the new front" : "");
                };
        return "Frame %s %s, because %s.".formatted(work.frame(), what, why);
    }

    private String result(FrameStage work) {
        return switch (work.stage()) {
            case UPLOAD -> "%s are in %s's input".formatted(points(), set(work.set()));
            case COMPUTE -> "every point has a label in %s output".formatted(owner(work));
            case READBACK ->
                "%s in %s staging, where the host can read"
                        .formatted(settings().readback() ? "the labels are" : "the picture is", owner(work));
            case RENDER -> "the picture is complete";
        };
    }

    String stallCause(TaskEvent.Stall stall) {
        FrameStage work = (FrameStage) stall.subject();
        Wait waited = work.waitedFor(stall.waited());
        // Which frame comes next is part of the future, if those before it may yet be left out.
        boolean unknown = hidesFuture
                && settings().dropsFrames()
                && ring.sets().get(work.set()).frame() != work.frame();
        return switch (waited.cause()) {
            case WRONG_SET ->
                "the loop waits for frame %s, which it has only just submitted, although %s is free for frame %s"
                        .formatted(waitedFor(waited).frame(), set(work.set()), work.frame());
            case TICK -> unknown ? "it has no frame to upload until a later tick" : tickCause(work, stall.nanos());
            case BUFFER_SET ->
                "%s, and frame %s needs %s, which frame %s holds until it has been drawn"
                        .formatted(
                                Stalls.setsInUse(sets()),
                                work.frame(),
                                set(work.set()),
                                waitedFor(waited).frame());
            case DEPENDENCY ->
                "%s has yet to finish its %s"
                        .formatted(
                                unknown ? "its next frame" : "frame " + work.frame() + ", its next,",
                                waitedFor(waited).stage().lane());
            case BUSY_LANE, MEMORY, HOST -> "the host has yet to submit frame " + work.frame();
            case QUEUE, ENGINE, HOST_WAIT, DISPLAY -> LoopSentences.stallCause(run, stall, hidesFuture);
        };
    }

    private String tickCause(FrameStage next, long idleNanos) {
        long leftOut = run.timeline().incidents().visible(timeNanos, timeNanos + idleNanos, 0).stream()
                .map(Span::what)
                .filter(event -> (event instanceof FrameEvent.Skip || event instanceof FrameEvent.AlreadyMapped)
                        && ((FrameEvent) event).frame() < next.frame())
                .count();
        return leftOut == 0
                ? "its next frame, %s, is not asked for until a later tick".formatted(next.frame())
                : "%s left out meanwhile, and frame %s is not asked for until a later tick"
                        .formatted(Counts.of(leftOut, "frame") + (leftOut == 1 ? " is" : " are"), next.frame());
    }

    private String setChange(FrameEvent event) {
        String set = set(event.set());
        if (event instanceof FrameEvent.TakeSet) {
            return "Frame %s's upload begins, so %s becomes a back set: the device fills it out of sight."
                    .formatted(event.frame(), set);
        }
        if (event instanceof FrameEvent.Swap) {
            return "Swap: frame %s has been read back and the host is free, so %s becomes the front.%s"
                    .formatted(event.frame(), set, meanwhile(event.set()));
        }
        if (event instanceof FrameEvent.MapStaging) {
            return sharesOutput()
                    ? "The host maps the shared staging to read frame %s. Nothing should write it now, but this loop does not keep other frames out."
                            .formatted(event.frame())
                    : "The host maps %s's staging to read frame %s, so nothing may write that set until it is unmapped."
                            .formatted(set, event.frame());
        }
        return "Frame %s has been drawn, so %s is unmapped and free.%s"
                .formatted(
                        event.frame(),
                        set,
                        gapBefore(event.frame())
                                .map(gap -> " It " + arrival(gap) + ".")
                                .orElse(""));
    }

    /** The time since the last picture, for a frame that has just been drawn. The first has none. */
    Optional<Span<FrameStage>> gapBefore(int frame) {
        return run.timeline()
                .gaps()
                .lastEndedBy(timeNanos)
                .filter(gap -> gap.what().frame() == frame);
    }

    /** To follow the name of a frame. */
    String arrival(Span<FrameStage> gap) {
        String after = Times.format(gap.nanos());
        String budget = Times.format(settings().budgetNanos());
        return gap.nanos() > settings().budgetNanos()
                ? "is late: it comes %s after the last, %sover the %s budget"
                        .formatted(after, after.equals(budget) ? "just " : "", budget)
                : "comes %s after the last".formatted(after);
    }

    /** What the oldest other frame on a lane is doing: the overlap that more sets are for. */
    private String meanwhile(int ownSet) {
        return IntStream.range(0, sets())
                .filter(set -> set != ownSet && ring.sets().get(set).running())
                .boxed()
                .min(Comparator.comparingInt(set -> ring.sets().get(set).frame()))
                .map(set -> " Meanwhile frame %s, in %s, is %s."
                        .formatted(
                                ring.sets().get(set).frame(),
                                set(set),
                                ring.sets().get(set).activity()))
                .orElse("");
    }

    private String points() {
        return Counts.of(run.map().orElseThrow().points(), "point");
    }

    private int sets() {
        return ring.sets().size();
    }

    private static FrameStage waitedFor(Wait waited) {
        return (FrameStage) waited.on().orElseThrow();
    }

    private static String set(int set) {
        return "set " + SetBlock.letter(set);
    }

    private String owner(FrameStage work) {
        return sharesOutput() ? "the shared" : set(work.set()) + "'s";
    }

    private boolean sharesOutput() {
        return settings().fault() == Fault.SHARED_BUFFER;
    }

    private boolean waitsOnBack() {
        return settings().fault() == Fault.WAIT_ON_BACK && sets() > 1;
    }

    private RingSettings settings() {
        return run.ring().orElseThrow();
    }
}
