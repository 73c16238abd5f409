package org.splitswap.runtime.geo.read;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.table.Row;
import org.splitswap.base.table.Separator;

/** Says why no coordinates were found in a table's first rows, and which columns there are to choose from. */
record MissingHeader(String source, Columns chosen, Map<Separator, List<Row>> readings) {
    /** With no names to go by, a tab surely separates, while a comma or a space may stand inside a field. */
    static final List<Separator> RAREST_FIRST =
            List.of(Separator.TAB, Separator.SEMICOLON, Separator.BAR, Separator.COMMA, Separator.SPACE);

    BadInputException refusal() {
        if (readings.values().stream().allMatch(List::isEmpty)) {
            return BadInputException.at(source, 0, "it is empty");
        }
        String missing = "found no header with columns named "
                + (chosen.x().isEmpty() && chosen.y().isEmpty()
                        ? "longitude and latitude, or x and y"
                        : chosen.x().orElse("longitude") + " and " + chosen.y().orElse("latitude"));
        if (Stream.of(chosen.x(), chosen.y())
                .allMatch(typed -> typed.map(Columns::indexOf).orElse(-1) >= 0)) {
            missing = "found no coordinates in columns %s and %s, counting from 1"
                    .formatted(chosen.x().orElseThrow(), chosen.y().orElseThrow());
        }
        for (Separator separator : RAREST_FIRST) {
            List<Row> rows = readings.getOrDefault(separator, List.of());
            for (int at = 0; at < rows.size(); at++) {
                Row row = rows.get(at);
                if (row.fields().stream().anyMatch(CoordinateText::isPair)
                        && row.width() > 1
                        && row.fields().stream().noneMatch(MissingHeader::isFraction)) {
                    return BadInputException.at(
                            source,
                            row.line(),
                            missing
                                    + "; one field here seems to hold both coordinates, so give each a column of its own");
                }
                if (row.fields().stream().filter(CoordinateText::isNumber).count() >= 2) {
                    return question(missing, at > 0 ? Optional.of(rows.get(at - 1)) : Optional.empty(), row);
                }
            }
        }
        List<Row> rows = readings.getOrDefault(Separator.COMMA, List.of());
        boolean quotedWhole = rows.size() > 1
                && rows.stream()
                        .allMatch(row -> row.width() == 1 && row.field(0).contains(","));
        return BadInputException.at(
                source, 0, missing + (quotedWhole ? "; each line is quoted as one field, so remove those quotes" : ""));
    }

    /** The columns that are likeliest to be coordinates come first: those over fractions, and then over other numbers. */
    private AmbiguousFileException question(String missing, Optional<Row> above, Row values) {
        Optional<Row> header = above.filter(names ->
                names.width() >= values.width() && names.fields().stream().noneMatch(CoordinateText::isNumber));
        List<String> candidates = IntStream.range(0, header.orElse(values).width())
                .boxed()
                .sorted(Comparator.comparing((Integer column) -> !isFraction(values.field(column)))
                        .thenComparing(column -> !CoordinateText.isNumber(values.field(column))))
                .map(column -> header.map(names -> Columns.label(names, column))
                        .orElseGet(() -> Columns.numbered(column, values.field(column))))
                .toList();
        return new AmbiguousFileException(
                source,
                AmbiguousFileException.Choice.COORDINATES,
                missing,
                header.isPresent() ? "the columns seem to be" : "by number, the columns are",
                candidates);
    }

    private static boolean isFraction(String field) {
        return CoordinateText.isNumber(field) && !field.strip().matches("[+-]?\\d+");
    }
}
