package org.splitswap.runtime.geo.read;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.table.Row;

/** What a user has chosen: the columns of a table that hold the coordinates, by name or by number from 1, and the property that names a polygon. */
public record Columns(Optional<String> x, Optional<String> y, Optional<String> name) {
    public static final Columns USUAL = new Columns(Optional.empty(), Optional.empty(), Optional.empty());

    private static final Pattern NUMBERED = Pattern.compile("(?s)([1-9]\\d{0,4})(?: \\(.*\\))?");

    /** The index of a column that is chosen by its number, alone or as {@link #numbered} writes it; -1 for a name. */
    static int indexOf(String typed) {
        Matcher numbered = NUMBERED.matcher(typed.strip());
        return numbered.matches() ? Integer.parseInt(numbered.group(1)) - 1 : -1;
    }

    /** What a user may choose a column by: its name, or its number where the name would not tell it from another. */
    static String label(Row header, int column) {
        String name = header.field(column);
        boolean tells = !name.isBlank()
                && header.fields().stream().filter(other -> isSame(name, other)).count() == 1;
        return tells ? name : numbered(column, name);
    }

    /** A column's number, with some of its text to know it by. */
    static String numbered(int column, String text) {
        return "%s (%s)".formatted(column + 1, text.isBlank() ? "empty" : Excerpts.of(text));
    }

    /** Whether a name in a file is the one that the user typed. */
    static boolean isSame(String typed, String name) {
        return typed.strip().equalsIgnoreCase(name.strip());
    }
}
