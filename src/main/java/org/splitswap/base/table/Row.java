package org.splitswap.base.table;

import java.util.List;

/** The fields of one row of a table, and the lines that it takes up. */
public record Row(int line, int lastLine, List<String> fields) {
    public int width() {
        return fields.size();
    }

    /** A field, which is empty if the row stops short of it. */
    public String field(int column) {
        return column < width() ? fields.get(column) : "";
    }

    public boolean isBlankFrom(int first) {
        for (int column = first; column < width(); column++) {
            if (!fields.get(column).isBlank()) {
                return false;
            }
        }
        return true;
    }
}
