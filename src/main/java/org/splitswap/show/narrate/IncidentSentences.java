package org.splitswap.show.narrate;

import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.show.narrate.loop.LoopWords;

/** Sentences for frames that go wrong, and for the clock and the allocations behind some of them. */
final class IncidentSentences {
    private IncidentSentences() {}

    /** One sentence, or two for new buffers. {@code ring} is the sets as they stand. */
    static String of(FrameEvent.Incident event, Optional<Call> call, Run run, RingState ring) {
        return call.isPresent()
                        && !(event instanceof FrameEvent.Tick)
                        && run.ring().orElseThrow().program().isPresent()
                ? ofProgram(event, call.get(), run)
                : ofSettings(event, run, ring);
    }

    /** A program may make these calls for any reason, so only what the call itself did is told. */
    private static String ofProgram(FrameEvent.Incident event, Call call, Run run) {
        String staging = call.buffers().stream().findFirst().orElse("its staging");
        if (event instanceof FrameEvent.NewBuffers fresh) {
            return "Frame %s has new buffers, because the loop asked for them on the way. %s"
                    .formatted(event.frame(), cost(fresh, run));
        }
        if (event instanceof FrameEvent.Skip skip) {
            return "Frame %s is skipped on line %s, because %s is not complete."
                    .formatted(
                            event.frame(),
                            call.line(),
                            call.waitList().stream()
                                    .findFirst()
                                    .map(LoopWords::the)
                                    .orElse("frame " + skip.holder()));
        }
        if (event instanceof FrameEvent.AlreadyMapped clash) {
            return "Already mapped: frame %s is dropped, because line %s asks for %s, which frame %s's render still has."
                    .formatted(event.frame(), call.line(), staging, clash.holder());
        }
        if (event instanceof FrameEvent.TornFrame torn) {
            return "Torn frame: %s of frame %s's %s drawn labels are wrong, because %s did not hold this frame's finished labels throughout its render."
                    .formatted(Counts.format(torn.wrong()), event.frame(), Counts.format(torn.checked()), staging);
        }
        FrameEvent.StalePick pick = (FrameEvent.StalePick) event;
        MapResult map = run.map().orElseThrow();
        return "Stale pick: a click on %s picks %s, because line %s tests it with frame %s's pan, while the screen and its labels are frame %s's."
                .formatted(
                        map.nameOf(pick.right()),
                        map.nameOf(pick.picked()),
                        call.line(),
                        pick.panFrame(),
                        event.frame());
    }

    private static String ofSettings(FrameEvent.Incident event, Run run, RingState ring) {
        String set = "set " + SetBlock.letter(event.set());
        if (event instanceof FrameEvent.Tick) {
            return run.ring().orElseThrow().program().isPresent()
                    ? "Tick %s comes, whatever the loop is doing, and lets one call of next_tick return."
                            .formatted(event.frame())
                    : "The clock ticks and asks for frame %s, whatever the pipeline is doing.".formatted(event.frame());
        }
        if (event instanceof FrameEvent.NewBuffers fresh) {
            boolean driver = run.ring().orElseThrow().actualBuffers() == RingSettings.Buffers.DRIVER_PER_FRAME;
            return "Frame %s has new buffers from the %s, as every frame does. %s"
                    .formatted(event.frame(), driver ? "driver" : "pool", cost(fresh, run));
        }
        if (event instanceof FrameEvent.Skip && run.scenario().fault() == Fault.NO_BACKPRESSURE) {
            return "Frame %s is skipped, because %s are in flight, which is the most that a run can have."
                    .formatted(event.frame(), Counts.of(ring.sets().size(), "frame"));
        }
        if (event instanceof FrameEvent.Skip skip) {
            return run.scenario().fault() == Fault.WAIT_ON_BACK && ring.sets().size() > 1
                    ? "Frame %s is skipped, because the loop is still waiting for frame %s, although another set is free."
                            .formatted(event.frame(), skip.holder())
                    : "Frame %s is skipped, because frame %s still holds %s."
                            .formatted(event.frame(), skip.holder(), set);
        }
        if (event instanceof FrameEvent.AlreadyMapped clash) {
            boolean mapped = ring.sets().get(event.set()).role() == RingState.Role.FRONT;
            return "Already mapped: frame %s is dropped, because it reuses %s without waiting, and that set's staging is %s for frame %s."
                    .formatted(event.frame(), set, mapped ? "still mapped" : "about to be mapped", clash.holder());
        }
        if (event instanceof FrameEvent.TornFrame torn) {
            return "Torn frame: %s of frame %s's %s drawn labels are another frame's, because a later frame wrote the shared buffer before this one had been drawn."
                    .formatted(Counts.format(torn.wrong()), event.frame(), Counts.format(torn.checked()));
        }
        FrameEvent.StalePick pick = (FrameEvent.StalePick) event;
        MapResult map = run.map().orElseThrow();
        return "Stale pick: a click on %s picks %s, because the hit test uses the newest pan, %s ahead, while the screen and its labels are still frame %s's."
                .formatted(
                        map.nameOf(pick.right()),
                        map.nameOf(pick.picked()),
                        Counts.of(pick.panFrame() - event.frame(), "frame"),
                        event.frame());
    }

    private static String cost(FrameEvent.NewBuffers fresh, Run run) {
        String time = Times.format(fresh.nanos());
        if (run.device().isMeasured()) {
            return (fresh.frame() == 0 ? "Taking them" : "Taking them, and giving any earlier ones back,")
                    + " cost the host " + time + ".";
        }
        return fresh.nanos() == 0
                ? "With fixed stage times, the model charges nothing for that."
                : "The model charges %s for taking them and giving them back, as part of the %s."
                        .formatted(time, run.ring().orElseThrow().isPlainRing() ? "upload" : "frame's first command");
    }
}
