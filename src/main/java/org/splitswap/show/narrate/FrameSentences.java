package org.splitswap.show.narrate;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.SetBlock;

/** Sentences for a pipeline's events, given the time of one and the sets after it. */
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
            return "Frame %d's %s ends after %s: %s."
                    .formatted(work.frame(), work.stage().lane(), Times.format(finish.nanos()), result(work));
        }
        if (event instanceof TaskEvent.Stall stall) {
            return "Stall: the %s lane %s, because %s."
                    .formatted(stall.lane(), Stalls.standsIdle(stall, hidesFuture), stallCause(work, stall.waited()));
        }
        return submit(work);
    }

    private String submit(FrameStage work) {
        return switch (work.stage()) {
            case UPLOAD ->
                "The host queues frame %d's upload, because %s is free.".formatted(work.frame(), set(work.set()));
            case COMPUTE ->
                "The host queues frame %d's kernel at once, with the upload on its wait list, so the device need not wait for the host."
                        .formatted(work.frame());
            case READBACK ->
                "The host queues frame %d's readback too, with the kernel on its wait list, and is then free for other work."
                        .formatted(work.frame());
            case RENDER ->
                "Frame %d's results have reached the host, so it joins the queue to be rendered."
                        .formatted(work.frame());
        };
    }

    String causeOf(TaskEvent.Start start) {
        FrameStage work = (FrameStage) start.subject();
        Wait waited = start.waited();
        String why =
                switch (waited.cause()) {
                    case DEPENDENCY -> "its " + waitedFor(waited).stage().lane() + " has ended";
                    case BUSY_LANE ->
                        "frame %d has left the %s lane"
                                .formatted(
                                        waitedFor(waited).frame(), work.stage().lane());
                    case BUFFER_SET ->
                        "frame %d has been drawn, which freed that set"
                                .formatted(waitedFor(waited).frame());
                    case WRONG_SET ->
                        "the loop has stopped waiting for frame "
                                + waitedFor(waited).frame();
                    case TICK -> "the clock has asked for it";
                    case MEMORY, HOST -> "nothing stands in its way";
                };
        String what =
                switch (work.stage()) {
                    case UPLOAD -> "starts to upload %s into %s".formatted(points(), set(work.set()));
                    case COMPUTE -> "starts its kernel on %s".formatted(set(work.set()));
                    case READBACK -> "starts its readback from %s".formatted(set(work.set()));
                    case RENDER -> "is drawn from %s%s".formatted(set(work.set()), sets() > 1 ? ", the new front" : "");
                };
        return "Frame %d %s, because %s.".formatted(work.frame(), what, why);
    }

    private String result(FrameStage work) {
        return switch (work.stage()) {
            case UPLOAD -> "%s are in %s's input".formatted(points(), set(work.set()));
            case COMPUTE -> "every point has a label in %s output".formatted(owner(work));
            case READBACK ->
                "%s in %s staging, where the host can read"
                        .formatted(
                                run.ring().orElseThrow().readback() ? "the labels are" : "the picture is", owner(work));
            case RENDER -> "the picture is complete";
        };
    }

    String stallCause(FrameStage work, Wait waited) {
        if (waited.cause() == Wait.Cause.WRONG_SET) {
            return "the loop waits for frame %d, which it has only just submitted, although %s is free for frame %d"
                    .formatted(waitedFor(waited).frame(), set(work.set()), work.frame());
        }
        if (waited.cause() == Wait.Cause.TICK) {
            return "its next frame, %d, is not asked for until a later tick".formatted(work.frame());
        }
        if (waited.cause() == Wait.Cause.BUFFER_SET) {
            return "%s, and frame %d needs %s, which frame %d holds until it has been drawn"
                    .formatted(
                            Stalls.setsInUse(sets()),
                            work.frame(),
                            set(work.set()),
                            waitedFor(waited).frame());
        }
        return waited.cause() == Wait.Cause.DEPENDENCY
                ? "frame %d, its next, has yet to finish its %s"
                        .formatted(work.frame(), waitedFor(waited).stage().lane())
                : "the host has yet to submit frame " + work.frame();
    }

    private String setChange(FrameEvent event) {
        String set = set(event.set());
        if (event instanceof FrameEvent.TakeSet) {
            return "Frame %d's upload begins, so %s becomes a back set: the device fills it out of sight."
                    .formatted(event.frame(), set);
        }
        if (event instanceof FrameEvent.Swap) {
            return "Swap: frame %d has been read back and the host is free, so %s becomes the front.%s"
                    .formatted(event.frame(), set, meanwhile(event.set()));
        }
        if (event instanceof FrameEvent.MapStaging) {
            return "The host maps %s's staging to read frame %d, so nothing may write that set until it is unmapped."
                    .formatted(set, event.frame());
        }
        return "Frame %d is on screen%s, so %s is unmapped and free.".formatted(event.frame(), gap(event.frame()), set);
    }

    private String gap(int frame) {
        long budget = run.ring().orElseThrow().budgetNanos();
        return run.timeline()
                .gaps()
                .lastEndedBy(timeNanos)
                .filter(gap -> gap.what().frame() == frame)
                .map(gap -> ", %s after the last%s"
                        .formatted(
                                Times.format(gap.nanos()),
                                gap.nanos() > budget ? " and over the " + Times.format(budget) + " budget" : ""))
                .orElse("");
    }

    /** What the oldest other frame in flight is doing: the overlap that more sets are for. */
    private String meanwhile(int ownSet) {
        return IntStream.range(0, sets())
                .filter(set -> set != ownSet && ring.sets().get(set).role() != RingState.Role.FREE)
                .boxed()
                .min(Comparator.comparingInt(set -> ring.sets().get(set).frame()))
                .map(set -> " Meanwhile frame %d, in %s, is %s."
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
        return run.scenario().fault() == Fault.SHARED_BUFFER ? "the shared" : set(work.set()) + "'s";
    }
}
