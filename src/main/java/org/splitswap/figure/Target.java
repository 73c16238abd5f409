package org.splitswap.figure;

import org.splitswap.pipeline.FrameStage;
import org.splitswap.pipeline.SetBlock;
import org.splitswap.pool.Block;
import org.splitswap.pool.Extent;
import org.splitswap.sched.Subject;

/** What a part of a figure stands for. One target is selected, and every view lights what belongs to it. */
public sealed interface Target {
    static Target none() {
        return new Nothing();
    }

    /** No part of the run. */
    record Nothing() implements Target {}

    /** A block in use. */
    record OfBlock(Block block) implements Target {}

    /** Addresses that can be zoomed to. */
    record OfExtent(Extent extent) implements Target {}

    /** A span of the timeline, and the event that opened it. */
    record OfSpan(Subject subject, int event) implements Target {}

    /** A buffer set. */
    record OfSet(int set) implements Target {}

    /** A cluster on the map. */
    record OfCluster(int label) implements Target {}

    default boolean lights(Block block) {
        return (this instanceof OfBlock own && own.block().handle().equals(block.handle()))
                || (!(this instanceof OfBlock)
                        && SetBlock.named(block.name())
                                .filter(part -> lightsSet(part.set()))
                                .isPresent());
    }

    default boolean lights(Subject subject) {
        if (this instanceof OfSpan span) {
            return (span.subject() instanceof FrameStage own && subject instanceof FrameStage other)
                    ? own.frame() == other.frame()
                    : span.subject().equals(subject);
        }
        return subject instanceof FrameStage work && lightsSet(work.set());
    }

    default boolean lightsSet(int set) {
        return (this instanceof OfSet own && own.set() == set)
                || (this instanceof OfSpan span && span.subject() instanceof FrameStage work && work.set() == set)
                || (this instanceof OfBlock picked
                        && SetBlock.named(picked.block().name())
                                .filter(part -> part.set() == set)
                                .isPresent());
    }
}
