package org.splitswap.show.narrate;

import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SetBlock;

/** Sentences for frames that go wrong, and for the clock and the allocations behind some of them. */
final class IncidentSentences {
    private IncidentSentences() {}

    static String of(FrameEvent.Incident event, Run run) {
        String set = "set " + SetBlock.letter(event.set());
        if (event instanceof FrameEvent.Tick) {
            return "The clock ticks and asks for frame %d, whatever the pipeline is doing.".formatted(event.frame());
        }
        if (event instanceof FrameEvent.NewBuffers fresh) {
            boolean driver = run.ring().orElseThrow().actualBuffers() == RingSettings.Buffers.DRIVER_PER_FRAME;
            return "Frame %d has new buffers from the %s, as every frame does. %s"
                    .formatted(
                            event.frame(),
                            driver ? "driver" : "pool",
                            fresh.nanos() == 0
                                    ? "With fixed stage times, the model charges nothing for that."
                                    : "Taking them, and giving the last ones back, cost the host "
                                            + Times.format(fresh.nanos()) + ".");
        }
        if (event instanceof FrameEvent.Skip skip) {
            return "Frame %d is skipped, because frame %d still holds %s. The screen keeps the last picture."
                    .formatted(event.frame(), skip.holder(), set);
        }
        if (event instanceof FrameEvent.AlreadyMapped clash) {
            return "Already mapped: frame %d reuses %s without waiting, but its staging is mapped, or about to be, for frame %d. So frame %d is dropped."
                    .formatted(event.frame(), set, clash.holder(), event.frame());
        }
        if (event instanceof FrameEvent.TornFrame torn) {
            return "Torn frame: %s of frame %d's %s drawn labels are another frame's, because a later frame wrote the shared buffer while this one was being read."
                    .formatted(Counts.format(torn.wrong()), event.frame(), Counts.format(torn.checked()));
        }
        FrameEvent.StalePick pick = (FrameEvent.StalePick) event;
        MapResult map = run.map().orElseThrow();
        return "Stale pick: a click on %s picks %s, because the hit test uses frame %d's pan, while the screen and its labels are still frame %d's."
                .formatted(map.nameOf(pick.right()), map.nameOf(pick.picked()), pick.panFrame(), event.frame());
    }

    /** What went wrong, in one sentence. */
    static String brief(FrameEvent.Incident event, Run run) {
        String set = "set " + SetBlock.letter(event.set());
        if (event instanceof FrameEvent.Skip skip) {
            return "Frame %d is skipped, because frame %d still holds %s.".formatted(event.frame(), skip.holder(), set);
        }
        return event instanceof FrameEvent.AlreadyMapped clash
                ? "Frame %d is dropped, because it reuses %s while frame %d still holds it."
                        .formatted(event.frame(), set, clash.holder())
                : of(event, run);
    }
}
