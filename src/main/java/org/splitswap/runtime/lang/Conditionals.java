package org.splitswap.runtime.lang;

import java.util.BitSet;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.runtime.lang.token.Preprocessor;

/** Shows a program as one setting of its macros sees it. */
public final class Conditionals {
    private static final Pattern AFTER_LINE_BREAK = Pattern.compile("(?<=\n)|(?<=\r)(?!\n)");

    private Conditionals() {}

    /** The text without its #if, #ifdef, #ifndef, #elif, #else and #endif lines, and without the branches not taken. */
    public static String resolve(String text, Map<String, String> macros) {
        BitSet leftOut = new Source("program", text).naming(() -> Preprocessor.linesLeftOut(text, macros));
        String[] lines = AFTER_LINE_BREAK.split(text, -1);
        return IntStream.range(0, lines.length)
                .filter(i -> !leftOut.get(i + 1))
                .mapToObj(i -> lines[i])
                .collect(Collectors.joining());
    }
}
