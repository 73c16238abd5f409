package org.splitswap.runtime.pipeline;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.Keywords;

/** One of the pool blocks of a buffer set. */
public record SetBlock(int set, Part part) {
    /** The name of the block that all sets share. */
    public static final String INDEX = "index";

    /** The one output of the {@code shared-buffer} fault. */
    public static final String SHARED_OUT = "shared-out";

    private static final Pattern NAME = Pattern.compile("([A-P])-(in|out|counts|picture)");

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

    /** The block that a name stands for. A set's blocks keep their colour in a pool-only copy of a pipeline by this. */
    public static Optional<SetBlock> named(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches()
                ? Optional.of(new SetBlock(name.charAt(0) - 'A', Keywords.parse(parts.group(2), "part", Part.class)))
                : Optional.empty();
    }

    public String name() {
        return letter(set) + "-" + Keywords.of(part);
    }
}
