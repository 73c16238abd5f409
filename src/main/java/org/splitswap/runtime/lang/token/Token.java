package org.splitswap.runtime.lang.token;

/**
 * A word, number or symbol of the source.
 *
 * @param place for a token from the body of a macro, the place where that macro is used
 * @param spaced whether white space comes before it
 * @param macro the macro whose body it comes from, or an empty text
 */
public record Token(Kind kind, String text, Place place, boolean startsLine, boolean spaced, String macro) {
    /** What a token is. */
    public enum Kind {
        WORD,
        /** A macro's name inside its own expansion, which is never expanded again. */
        SPENT_WORD,
        NUMBER,
        CHARACTER,
        STRING,
        SYMBOL,
        COMMENT,
        /** A comment that the text ends in. */
        OPEN_COMMENT,
        /** A character that C has no use for, or a quote with no partner. */
        STRAY,
        END
    }

    public boolean is(String spelling) {
        return text.equals(spelling);
    }

    public boolean isWord() {
        return kind == Kind.WORD || kind == Kind.SPENT_WORD;
    }

    /** The token as a message names it. */
    public String shown() {
        if (kind == Kind.END) {
            return "the end of the text";
        }
        return "'" + text + "'" + (macro.isEmpty() ? "" : " (from the macro " + macro + ")");
    }

    public CodeFault fault(String reason) {
        return new CodeFault(place, reason);
    }

    Token as(Kind newKind, String newText) {
        return new Token(newKind, newText, place, false, spaced, macro);
    }
}
