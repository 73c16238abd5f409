package org.splitswap.scenario;

import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;

/** One line of a scenario's {@code steps}. */
public sealed interface Operation {
    List<String> VERBS = List.of("alloc", "free");

    /** The line as a user would type it. */
    String text();

    /** Asks the pool for a block. */
    record Alloc(String name, long bytes) implements Operation {
        @Override
        public String text() {
            return "alloc " + name + " " + Sizes.exact(bytes);
        }
    }

    /** Gives a block back. */
    record Free(String name) implements Operation {
        @Override
        public String text() {
            return "free " + name;
        }
    }

    static Operation parse(String line) {
        List<String> words = List.of(line.replaceAll("[\\h\\v]+", " ").strip().split(" ", 3));
        String verb = Keywords.match(words.get(0), "operation", VERBS);
        if (verb.equals("free")) {
            requireWords(words, 2, "free needs one name, as in 'free A'");
            return new Free(words.get(1));
        }
        requireWords(words, 3, "alloc needs a name and a size, as in 'alloc A 100K'");
        return new Alloc(words.get(1), Sizes.parse(words.get(2)));
    }

    private static void requireWords(List<String> words, int count, String usage) {
        if (words.size() != count) {
            throw new BadInputException(usage);
        }
    }
}
