package org.splitswap.show.figure.draw;

import java.util.Optional;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.sched.TaskRef;

/** What a part of a figure stands for. One target is selected, and every view lights what belongs to it. */
public sealed interface Target {
    static Target none() {
        return new Nothing();
    }

    /** No part of the run. */
    record Nothing() implements Target {}

    /** A block in use, and what it is for if it is a pipeline's. */
    record OfBlock(Block block, Optional<BlockRole> role) implements Target {}

    /** Addresses that can be zoomed to. */
    record OfExtent(Extent extent) implements Target {}

    /** A span of the timeline, and the event that opened it. */
    record OfSpan(Subject subject, int event) implements Target {}

    /** A task of a graph. */
    record OfTask(TaskRef task) implements Target {}

    /** A buffer set. */
    record OfSet(int set) implements Target {}

    /** A cluster on the map. */
    record OfCluster(int label) implements Target {}

    /** A work-item of the traced group, by its local id. */
    record OfLane(int localId) implements Target {}

    /** Lanes of the warp on screen that are picked as an answer, a bit for each. */
    record OfLanes(long lanes) implements Target {}

    /** A warp of the traced group. */
    record OfWarp(int warp) implements Target {}

    default boolean lights(OfBlock other) {
        Block block = other.block();
        if (this instanceof OfBlock own) {
            return own.block().name().equals(block.name());
        }
        return work().flatMap(Subject::blockName).equals(Optional.of(block.name()))
                || (other.role().orElse(null) instanceof SetBlock part && lightsSet(part.set()));
    }

    default boolean lights(Subject subject) {
        if (work().isPresent()) {
            return (work().get() instanceof FrameStage own && subject instanceof FrameStage other)
                    ? own.frame() == other.frame()
                    : work().get().equals(subject);
        }
        return subject instanceof FrameStage stage
                ? lightsSet(stage.set())
                : (this instanceof OfBlock own
                        && subject.blockName().equals(Optional.of(own.block().name())));
    }

    default boolean lightsSet(int set) {
        return (this instanceof OfSet own && own.set() == set)
                || (work().orElse(null) instanceof FrameStage stage && stage.set() == set)
                || (this instanceof OfBlock picked
                        && picked.role().orElse(null) instanceof SetBlock part
                        && part.set() == set);
    }

    private Optional<Subject> work() {
        return Optional.ofNullable(
                this instanceof OfSpan span ? span.subject() : this instanceof OfTask node ? node.task() : null);
    }
}
