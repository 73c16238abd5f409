package org.splitswap.base.table;

import java.util.ArrayList;
import java.util.List;

/**
 * Text split into fields.
 *
 * @param open whether a quote opens a field and nothing closes it; that quote is then an ordinary character
 * @param regular whether every field that opens with a quote ends with the quote that closes it
 */
record SplitText(List<String> values, boolean open, boolean regular) {
    /** As many as a spreadsheet has columns. The last takes the rest of the text. */
    static final int MOST = 16_384;

    /** How the program that wrote a table keeps a quote inside a quoted field. */
    enum Quoting {
        /** As {@code ""}, which is the standard. */
        DOUBLED,
        /** As {@code \"}, like R and MySQL. */
        BACKSLASH,
        /** It quotes no field, so any quote is part of the text. */
        NONE
    }

    static SplitText split(String text, Separator separator, Quoting quoting) {
        List<String> values = new ArrayList<>();
        boolean open = false;
        boolean regular = true;
        int start = 0;
        while (start <= text.length()) {
            int first = separator.afterPadding(text, start);
            boolean quoted = quoting != Quoting.NONE && !open && text.startsWith("\"", first);
            int closing = quoted ? closingQuote(text, first + 1, quoting) : -1;
            int end = values.size() == MOST - 1 ? text.length() : separator.next(text, Math.max(first, closing));
            if (closing >= 0 && separator.endsField(text, closing + 1)) {
                values.add(text.substring(first + 1, closing).replace("\"\"", "\""));
            } else if (end > start || separator != Separator.SPACE) {
                values.add(text.substring(start, end));
                open |= quoted && closing < 0;
                regular &= !quoted;
            }
            start = end + 1;
        }
        return new SplitText(values, open, regular);
    }

    /** Where the quote is that closes a field which is open at {@code from}; -1 if there is none. */
    static int closingQuote(String text, int from, Quoting quoting) {
        int quote = text.indexOf('"', from);
        while (quote >= 0) {
            boolean doubled = quoting == Quoting.DOUBLED && text.startsWith("\"", quote + 1);
            if (!doubled && !(quoting == Quoting.BACKSLASH && text.startsWith("\\", quote - 1))) {
                return quote;
            }
            quote = text.indexOf('"', quote + (doubled ? 2 : 1));
        }
        return -1;
    }
}
