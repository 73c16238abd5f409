package org.splitswap.base.table;

/** What stands between the fields of a table, in the order in which they are tried. */
public enum Separator {
    COMMA(',', "a comma"),
    SEMICOLON(';', "a semicolon"),
    TAB('\t', "a tab"),
    BAR('|', "a bar"),
    /** Any run of spaces and tabs, as R and NumPy write. */
    SPACE(' ', "a space");

    private final char character;
    private final String words;

    Separator(char character, String words) {
        this.character = character;
        this.words = words;
    }

    /** Where the next separator is, or else the end of the text. */
    int next(String text, int from) {
        int at = from;
        while (at < text.length() && !matches(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** Whether only padding stands between a place and the end of its field. */
    boolean endsField(String text, int from) {
        int at = afterPadding(text, from);
        return at == text.length() || matches(text.charAt(at));
    }

    int afterPadding(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ' && !matches(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** Its name in a message, such as "a tab". */
    public String words() {
        return words;
    }

    private boolean matches(char candidate) {
        return candidate == character || (candidate == '\t' && this == SPACE);
    }
}
