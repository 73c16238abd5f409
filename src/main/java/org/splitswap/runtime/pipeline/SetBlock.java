package org.splitswap.runtime.pipeline;

import org.splitswap.base.Keywords;

/** One of the pool blocks of a buffer set. */
public record SetBlock(int set, Part part) implements BlockRole {

    /** A set's blocks, in the order in which they are allocated. */
    public enum Part {
        IN,
        OUT,
        COUNTS,
        PICTURE
    }

    /** Sets are lettered on screen, so that "A2" can be frame 2 in the first set. */
    public static String letter(int set) {
        return Character.toString('A' + set);
    }

    @Override
    public String blockName() {
        return letter(set) + "-" + word();
    }

    @Override
    public String word() {
        return Keywords.of(part);
    }
}
