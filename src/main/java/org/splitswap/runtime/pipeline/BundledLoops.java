package org.splitswap.runtime.pipeline;

import java.util.List;
import org.splitswap.base.Resources;

/** The host loops in {@code loops/}. */
public final class BundledLoops {
    private static final String FOLDER = "/loops/";

    private BundledLoops() {}

    /** What a scenario's {@code program} may name. */
    public static List<String> names() {
        return Resources.text(FOLDER + "index.txt").lines().toList();
    }

    static String text(String name) {
        return Resources.text(FOLDER + name + ".c");
    }
}
