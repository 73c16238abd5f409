package org.splitswap.base;

import java.text.Bidi;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps Arabic, Hebrew and other right-to-left text from reordering what stands around it on a line.
 *
 * <p>Left alone, such a name draws the number after it to its own side, so that "name · 3 ms" reads "ms 3 · name". The
 * cure is an embedding between two left-to-right marks. Unicode's newer isolates mean the same, but many fonts and
 * terminals show them as boxes. This is for text that is shown: data files keep the user's text as it is.
 */
public final class RightToLeft {
    private static final String MARK = "\u200e";
    private static final String LEFT_TO_RIGHT = "\u202a";
    private static final String RIGHT_TO_LEFT = "\u202b";
    private static final String END = "\u202c";

    /** Embeddings, overrides and isolates. One that a user left open would reach to the end of the line. */
    private static final Pattern CONTROL = Pattern.compile("[\\u202a-\\u202e\\u2066-\\u2069]");

    /** The blocks that Unicode sets aside for right-to-left scripts. */
    private static final String LETTERS =
            "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\x{10800}-\\x{10fff}\\x{1e800}-\\x{1efff}";

    private static final String WORD = "[%1$s][%1$s\\p{M}\\u200c\\u200d\\d_-]*+".formatted(LETTERS);

    /** Words with only spaces, numbers or a name's own punctuation between them. A comma or an arrow parts two names. */
    private static final String PHRASE = WORD + "(?:(?:[.'\"/]| (?:\\d++ )?)" + WORD + ")*+";

    /** Group 1 is isolated already, and group 2 is a phrase. Anything else is a stray control. */
    private static final Pattern PIECE =
            Pattern.compile("(\\u200e[\\u202a\\u202b][^\\u202c]*+\\u202c?)|(" + PHRASE + ")|" + CONTROL);

    private RightToLeft() {}

    /** Text that is all the user's, such as a title, as one piece that runs the way its first letter does. */
    public static String isolate(String own) {
        if (!isAffected(own)) {
            return own;
        }
        String plain = CONTROL.matcher(own).replaceAll("");
        boolean leftToRight = new Bidi(plain, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
        return MARK + (leftToRight ? LEFT_TO_RIGHT : RIGHT_TO_LEFT) + plain + END + MARK;
    }

    /** A left-to-right line with each right-to-left phrase in it isolated. What is isolated already stays so. */
    public static String isolateIn(String line) {
        if (!isAffected(line)) {
            return line;
        }
        return PIECE.matcher(line)
                .replaceAll(piece -> Matcher.quoteReplacement(
                        piece.group(1) != null ? piece.group() : piece.group(2) != null ? isolate(piece.group()) : ""));
    }

    private static boolean isAffected(String text) {
        return Bidi.requiresBidi(text.toCharArray(), 0, text.length())
                || CONTROL.matcher(text).find();
    }
}
