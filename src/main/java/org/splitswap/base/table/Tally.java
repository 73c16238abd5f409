package org.splitswap.base.table;

import java.util.function.Consumer;
import org.splitswap.base.Counts;

/** How often something came up in a file, and on which line first. */
public final class Tally {
    private int count;
    private int firstLine;

    public void add(int line) {
        firstLine = count++ == 0 ? line : firstLine;
    }

    /** Gives one note for all, if there was any. The sentence is of the first. */
    public void report(String source, String sentence, Consumer<String> notes) {
        if (count > 0) {
            notes.accept("%s:%s: %s%s"
                    .formatted(
                            source,
                            firstLine,
                            sentence,
                            count == 1 ? "" : " The same goes for " + Counts.of(count - 1, "later row") + "."));
        }
    }
}
