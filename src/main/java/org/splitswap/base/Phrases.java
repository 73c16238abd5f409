package org.splitswap.base;

import java.util.List;
import java.util.Optional;

/** The grammar that sentences share. */
public final class Phrases {
    /** A longer list would push a caption past the two lines that a slide has for it. */
    public static final int MOST_NAMED = 3;

    private Phrases() {}

    /** "A", "A and B", "A, B and C". */
    public static String and(List<String> parts) {
        int last = parts.size() - 1;
        return last < 1
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }

    /** The same, but "A, B and 5 more" for a long list. */
    public static String some(List<String> names) {
        return names.size() <= MOST_NAMED
                ? and(names)
                : "%s and %s more"
                        .formatted(
                                String.join(", ", names.subList(0, MOST_NAMED - 1)),
                                Counts.format(names.size() - MOST_NAMED + 1));
    }

    /** Some names, and the verb that agrees with them. Nothing if there are no names. */
    public static Optional<String> clause(List<String> names, String singular, String plural) {
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(some(names) + " " + (names.size() == 1 ? singular : plural));
    }

    public static String times(long count) {
        return count == 1 ? "once" : count == 2 ? "twice" : Counts.format(count) + " times";
    }

    public static String capitalised(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
