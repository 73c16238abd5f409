package org.splitswap.base;

import java.text.Bidi;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps Arabic, Hebrew and other right-to-left text from reordering what stands around it on a line.
 *
 * <p>Left alone, such a name draws the number after it to its own side, so that "name · 3 ms" reads "ms 3 · name". The
 * cure is a left-to-right mark at each end, which every font and terminal knows. Only a text that mixes directions needs
 * Unicode's newer isolates as well. Embeddings will not do, because JavaFX draws them as boxes. This is for text that is
 * shown: data files keep the user's text as it is.
 */
public final class RightToLeft {
    private static final String MARK = "\u200e";
    private static final String OPEN = "\u2067";
    private static final String CLOSE = "\u2069";

    /** Where Hebrew begins. Every label of every figure is tested, and nearly all have nothing from here on. */
    private static final char FIRST_AFFECTED = '\u0590';

    /** Embeddings, overrides and isolates. One that a user left open would reach to the end of the line. */
    private static final Pattern CONTROL = Pattern.compile("[\\u202a-\\u202e\\u2066-\\u2069]");

    /** The blocks that Unicode sets aside for right-to-left scripts. */
    private static final String LETTERS =
            "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\x{10800}-\\x{10fff}\\x{1e800}-\\x{1efff}";

    private static final String WORD = "[%1$s][%1$s\\p{M}\\u200c\\u200d\\d_-]*+".formatted(LETTERS);

    /** Words with only spaces, numbers or a name's own punctuation between them. A comma or an arrow parts two names. */
    private static final Pattern PHRASE = Pattern.compile(WORD + "(?:(?:[.'\"/]| (?:\\d++ )?)" + WORD + ")*+");

    /** Group 1 is isolated already, and group 2 is a phrase. Anything else is a stray control. */
    private static final Pattern PIECE = Pattern.compile("(%s%s%s|%s[^\\u202a-\\u202e\\u2066-\\u2069]*+%s)|(%s)|%s"
            .formatted(MARK, PHRASE, MARK, OPEN, CLOSE, PHRASE, CONTROL));

    private RightToLeft() {}

    /** Text that is all the user's, such as a title, as one piece that runs the way its first letter does. */
    public static String isolate(String own) {
        if (!isAffected(own)) {
            return own;
        }
        String plain = CONTROL.matcher(own).replaceAll("");
        boolean leftToRight = new Bidi(plain, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
        return leftToRight || PHRASE.matcher(plain).matches() ? isolateIn(plain) : MARK + OPEN + plain + CLOSE + MARK;
    }

    /** A left-to-right line with each right-to-left phrase in it isolated. What is isolated already stays so. */
    public static String isolateIn(String line) {
        if (!isAffected(line)) {
            return line;
        }
        return PIECE.matcher(line)
                .replaceAll(piece -> Matcher.quoteReplacement(
                        piece.group(1) != null
                                ? piece.group()
                                : piece.group(2) != null ? MARK + piece.group() + MARK : ""));
    }

    private static boolean isAffected(String text) {
        return text.chars().anyMatch(character -> character >= FIRST_AFFECTED)
                && (Bidi.requiresBidi(text.toCharArray(), 0, text.length())
                        || CONTROL.matcher(text).find());
    }
}
