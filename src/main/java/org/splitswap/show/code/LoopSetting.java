package org.splitswap.show.code;

import java.util.regex.Pattern;
import org.splitswap.runtime.pipeline.RingSettings;

/** A setting that reaches a program only through a name, and so means nothing to one that never uses the name. */
public enum LoopSetting {
    SETS("SETS"),
    CHUNKS("CHUNKS"),
    INTERVAL("next_tick"),
    DISPLAY("present");

    private static final Pattern COMMENT = Pattern.compile("//[^\\n]*|/\\*.*?\\*/", Pattern.DOTALL);

    private final Pattern use;

    LoopSetting(String name) {
        use = Pattern.compile("\\b" + name + "\\b");
    }

    /** With no program of its own, a pipeline runs a loop that heeds every setting. */
    public boolean matters(RingSettings ring) {
        return ring.program()
                .map(program -> use.matcher(COMMENT.matcher(program.text()).replaceAll(" "))
                        .find())
                .orElse(true);
    }
}
