package org.splitswap.runtime.geo.read;

import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.table.Row;
import org.splitswap.base.table.Separator;

/**
 * Where a table's points are.
 *
 * @param header the row that names the columns; what is above it is a title
 * @param firstLine where the points begin
 * @param width the number of fields in a row
 */
record TableLayout(
        Separator separator, Optional<Row> header, int firstLine, int width, CoordinateColumn x, CoordinateColumn y) {
    /** Whether fields fit the table as a row: one with a point, or a whole one that says it has none. */
    boolean couldBeRow(Row row) {
        return row.isBlankFrom(width)
                && (row.width() >= width
                        ? x.written(row).isPresent() && y.written(row).isPresent()
                        : hasPoint(row));
    }

    boolean hasPoint(Row row) {
        return x.hasNumber(row) && y.hasNumber(row);
    }

    /** The fields that a row must have for it to be sure that none is missing before the coordinates. */
    int sureWidth() {
        if (Math.max(x.index(), y.index()) < 2) {
            return 0;
        }
        // A separator at the end of the header makes no column.
        return header.map(names -> IntStream.rangeClosed(0, width)
                        .filter(names::isBlankFrom)
                        .findFirst()
                        .orElse(width))
                .orElse(width);
    }

    /** Refuses a row whose fields may have slipped into other columns. */
    void requireWidth(Row row) {
        // Between spaces an empty field leaves no trace.
        boolean gap = separator == Separator.SPACE && row.width() < width;
        if (!gap && row.isBlankFrom(width)) {
            return;
        }
        String cure = "quote any field that contains " + separator.words();
        if (gap) {
            cure = "between spaces no field may be empty, and a name in the header must be one word";
        } else if (row.line() == firstLine && row.width() == width + 1 && header.isPresent()) {
            cure = "if each row starts with its name, as R writes it, put %s before the header; otherwise %s"
                    .formatted(separator == Separator.SPACE ? "a word" : separator.words(), cure);
        } else if (separator == Separator.COMMA && row.width() >= width + 2) {
            cure += ", such as a number with a decimal comma";
        }
        throw new BadInputException("this row has %s and the %s has %s; %s"
                .formatted(Counts.of(row.width(), "field"), header.isPresent() ? "header" : "first", width, cure));
    }
}
