package org.splitswap.runtime.geo.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;

/**
 * Where a table's header is and which columns hold the coordinates.
 *
 * @param line the header's line; what is above it is a title
 */
record CsvHeader(char separator, long line, List<String> names, int x, int y) {
    /** A header is looked for in this many rows, which leaves room for any title. */
    private static final int ROWS_SEARCHED = 50;

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    /** Pairs of patterns for x and y, the more telling first. They match one word of a column's name. */
    private static final List<List<String>> USUAL_NAMES =
            List.of(List.of("lon|lng|long|longitude?", "lat|latitude?"), List.of("x", "y"));

    /** Finds the header in the first bytes of a file. */
    static CsvHeader find(byte[] start, String source, Columns chosen) {
        List<String> names = List.of();
        for (char separator : SEPARATORS) {
            List<CsvRecord> rows = firstRows(start, separator);
            for (int row = 0; row < rows.size(); row++) {
                Optional<CsvHeader> header = of(rows.get(row), separator, source, chosen);
                if (header.isPresent()) {
                    return header.get();
                }
                names = names.isEmpty() && row > 0 ? namesAboveNumbers(rows.get(row - 1), rows.get(row)) : names;
            }
        }
        String missing = "found no header with columns named "
                + (chosen.x().isEmpty() && chosen.y().isEmpty()
                        ? "longitude and latitude, or x and y"
                        : chosen.x().orElse("longitude") + " and " + chosen.y().orElse("latitude"));
        throw names.size() < 2
                ? BadInputException.at(source, 0, missing)
                : new AmbiguousFileException(
                        source, AmbiguousFileException.Choice.COORDINATES, missing, "the columns seem to be", names);
    }

    static CsvReader<CsvRecord> rows(InputStream in, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(in);
    }

    private static List<CsvRecord> firstRows(byte[] start, char separator) {
        try (Stream<CsvRecord> rows = rows(new ByteArrayInputStream(start), separator).stream()) {
            return rows.limit(ROWS_SEARCHED).toList();
        } catch (CsvParseException e) {
            return List.of(); // with this separator it is no table
        }
    }

    /** If a row has no number and the next has two, the first row's names, with those over numbers in front. */
    private static List<String> namesAboveNumbers(CsvRecord names, CsvRecord values) {
        Predicate<String> isNumber =
                Pattern.compile("\\s*[+−-]?\\d+([.,]\\d+)?\\s*").asMatchPredicate();
        if (names.getFields().stream().anyMatch(isNumber)
                || values.getFields().stream().filter(isNumber).count() < 2
                || names.getFieldCount() > values.getFieldCount()
                || names.getFieldCount() < 2) {
            return List.of();
        }
        return IntStream.range(0, names.getFieldCount())
                .boxed()
                .sorted(Comparator.comparing(column -> !isNumber.test(values.getField(column))))
                .map(names::getField)
                .filter(name -> !name.isBlank())
                .toList();
    }

    private static Optional<CsvHeader> of(CsvRecord row, char separator, String source, Columns chosen) {
        for (List<String> usual : USUAL_NAMES) {
            List<Integer> xs = columns(row.getFields(), chosen.x(), usual.get(0));
            List<Integer> ys = columns(row.getFields(), chosen.y(), usual.get(1));
            if (xs.isEmpty() || ys.isEmpty() || !Collections.disjoint(xs, ys)) {
                continue;
            }
            if (xs.size() > 1 || ys.size() > 1) {
                throw new AmbiguousFileException(
                        source + ":" + row.getStartingLineNumber(),
                        AmbiguousFileException.Choice.COORDINATES,
                        "several columns could hold the coordinates",
                        "",
                        Stream.of(xs.subList(0, 1), ys.subList(0, 1), xs, ys)
                                .flatMap(List::stream)
                                .distinct()
                                .map(row::getField)
                                .toList());
            }
            return Optional.of(
                    new CsvHeader(separator, row.getStartingLineNumber(), row.getFields(), xs.get(0), ys.get(0)));
        }
        return Optional.empty();
    }

    /** The chosen column; else those with exactly such a name; else those with such a word in their name. */
    private static List<Integer> columns(List<String> names, Optional<String> chosen, String word) {
        if (chosen.isPresent()) {
            return IntStream.range(0, names.size())
                    .filter(column -> Columns.isSame(chosen.get(), names.get(column)))
                    .boxed()
                    .toList();
        }
        List<Integer> exact = matching(names, "\\P{L}*(" + word + ")\\P{L}*");
        return exact.isEmpty() ? matching(names, "(.*\\P{L})?(" + word + ")(\\P{L}.*)?") : exact;
    }

    private static List<Integer> matching(List<String> names, String pattern) {
        Pattern name = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        return IntStream.range(0, names.size())
                .filter(column -> name.matcher(names.get(column)).matches())
                .boxed()
                .toList();
    }
}
