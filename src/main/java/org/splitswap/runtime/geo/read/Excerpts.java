package org.splitswap.runtime.geo.read;

/** As much of a user's text as a message has room for. */
final class Excerpts {
    private static final int CHARACTERS = 40;

    private Excerpts() {}

    static String of(String text) {
        int[] start = text.codePoints().limit(CHARACTERS + 1).toArray();
        String line = new String(start, 0, Math.min(CHARACTERS, start.length))
                .replaceAll("[\\s\\p{Cc}]+", " ")
                .strip();
        return start.length > CHARACTERS ? line + "…" : line;
    }
}
