package org.splitswap.runtime.geo.read;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.splitswap.base.BadInputException;
import org.splitswap.base.table.Row;

/**
 * The column of a table that holds one coordinate.
 *
 * @param name what messages call it
 * @param negated whether it counts degrees west or south
 * @param hemisphere another column, which holds each value's hemisphere
 */
record CoordinateColumn(Ordinate axis, int index, String name, boolean negated, OptionalInt hemisphere) {
    /** A column whose values mean just what they say. */
    CoordinateColumn(Ordinate axis, int index) {
        this(axis, index, Integer.toString(index + 1), false, OptionalInt.empty());
    }

    /** The field as it is written; see {@link CoordinateText#parse}. */
    OptionalDouble written(Row row) {
        return CoordinateText.parse(row.field(index), axis);
    }

    boolean hasNumber(Row row) {
        return !Double.isNaN(written(row).orElse(Double.NaN));
    }

    /** Whether some rows have text here, and none has a number. */
    boolean holdsOnlyText(List<Row> rows) {
        return rows.stream().noneMatch(this::hasNumber)
                && rows.stream().anyMatch(row -> written(row).isEmpty());
    }

    /** The coordinate, east and north being positive; NaN where the row has none. */
    double read(Row row) {
        String field = row.field(index);
        double value = written(row).orElseThrow(() -> refusal(field, CoordinateText.fault(field, axis)));
        if ((!negated && hemisphere.isEmpty()) || Double.isNaN(value) || CoordinateText.namesHemisphere(field)) {
            return value;
        }
        if (hemisphere.isEmpty()) {
            return 0 - value;
        }
        String letter = row.field(hemisphere.getAsInt());
        if (axis.signOf(letter) == 0 && !letter.isBlank()) {
            throw refusal(
                    field,
                    "has '%s' for its hemisphere, which does not go with a %s"
                            .formatted(Excerpts.of(letter), axis.noun()));
        }
        return axis.signOf(letter) < 0 ? 0 - Math.abs(value) : value;
    }

    private BadInputException refusal(String field, String fault) {
        return new BadInputException("'%s' in column %s %s".formatted(Excerpts.of(field), name, fault));
    }
}
