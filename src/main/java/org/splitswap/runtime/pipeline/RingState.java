package org.splitswap.runtime.pipeline;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.TaskEvent;

/**
 * The buffer sets at one instant.
 *
 * @param shown the frame on screen: the last whose render has started
 */
public record RingState(List<SetState> sets, Optional<FrameStage> shown) {
    /** A set is free, then back from the start of its upload, then front from its swap until its render ends. */
    public enum Role {
        FREE,
        BACK,
        FRONT
    }

    /**
     * One set. The rest means nothing while it is free.
     *
     * @param stage the last stage to have started
     * @param running whether that stage is still under way
     */
    public record SetState(Role role, int frame, Stage stage, boolean running) {
        static final SetState FREE = new SetState(Role.FREE, 0, Stage.UPLOAD, false);

        /** What the set's frame is doing, to follow "frame 3 is". */
        public String activity() {
            return switch (stage) {
                case UPLOAD -> running ? "uploading" : "waiting to compute";
                case COMPUTE -> running ? "computing" : "waiting for readback";
                case READBACK -> running ? "being read back" : "waiting to be drawn";
                case RENDER -> running ? "being drawn" : "drawn";
            };
        }
    }

    public static RingState of(int sets) {
        return new RingState(Collections.nCopies(sets, SetState.FREE), Optional.empty());
    }

    /** The state after any event. */
    public RingState apply(Event event) {
        if (event instanceof FrameEvent.TakeSet take) {
            return with(take.set(), new SetState(Role.BACK, take.frame(), Stage.UPLOAD, true), shown);
        }
        if (event instanceof FrameEvent.UnmapStaging unmap) {
            return with(unmap.set(), SetState.FREE, shown);
        }
        if (event instanceof FrameEvent front && !(front instanceof FrameEvent.Incident)) { // a swap or a map
            return with(
                    front.set(),
                    new SetState(Role.FRONT, front.frame(), Stage.RENDER, true),
                    Optional.of(new FrameStage(Stage.RENDER, front.frame(), front.set())));
        }
        boolean starts = event instanceof TaskEvent.Start;
        if ((starts || event instanceof TaskEvent.Finish) && ((TaskEvent) event).subject() instanceof FrameStage work) {
            return with(
                    work.set(), new SetState(sets.get(work.set()).role(), work.frame(), work.stage(), starts), shown);
        }
        return this;
    }

    private RingState with(int set, SetState state, Optional<FrameStage> nowShown) {
        SetState[] changed = sets.toArray(SetState[]::new);
        changed[set] = state;
        return new RingState(List.of(changed), nowShown);
    }
}
