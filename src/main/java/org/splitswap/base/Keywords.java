package org.splitswap.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fixed words that users type. Case does not matter, and a wrong word gets the nearest right one. */
public final class Keywords {
    /** Comparing costs the product of two lengths, and nobody makes a slip in a longer word. */
    private static final int LONGEST_COMPARED = 60;

    /** Each enum's words, in the order of its constants. Every event of a stored run asks for some. */
    private static final ClassValue<List<String>> WORDS = new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
            return Stream.of(type.getEnumConstants())
                    .map(constant ->
                            ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .toList();
        }
    };

    private Keywords() {}

    /** How users spell a constant: {@code OUT_OF_MEMORY} is {@code out-of-memory}. */
    public static String of(Enum<?> constant) {
        return WORDS.get(constant.getDeclaringClass()).get(constant.ordinal());
    }

    public static <E extends Enum<E>> E parse(String text, String what, Class<E> type) {
        List<String> words = WORDS.get(type);
        return type.getEnumConstants()[words.indexOf(match(text, what, words))];
    }

    /** The one of {@code words} that {@code text} spells. */
    public static String match(String text, String what, List<String> words) {
        String word = words.contains(text) ? text : Decimals.tidy(text).toLowerCase(Locale.ROOT);
        if (words.contains(word)) {
            return word;
        }
        String hint = nearest(word, words)
                .map(near -> "did you mean '" + near + "'? ")
                .orElse("");
        throw new BadInputException("unknown %s '%s'; %s%s one of: %s"
                .formatted(what, text, hint, hint.isEmpty() ? "use" : "Use", String.join(", ", words)));
    }

    /** The word that {@code text} is most likely a slip for, if any is close. */
    public static Optional<String> nearest(String text, Collection<String> words) {
        return words.stream()
                .filter(word -> Math.max(text.length(), word.length()) <= LONGEST_COMPARED)
                .min(Comparator.comparingInt(word -> edits(text, word)))
                .filter(word -> edits(text, word) <= Math.max(2, word.length() / 3) || text.startsWith(word));
    }

    /** Levenshtein distance, one row at a time. */
    private static int edits(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
