package org.splitswap.runtime.geo.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Sizes;
import org.splitswap.base.table.Lines;
import org.splitswap.base.table.Row;
import org.splitswap.base.table.Separator;
import org.splitswap.base.table.TableRows;
import org.splitswap.runtime.geo.Bounds;

/**
 * Finds a table's layout from its first lines. Each separator gives other rows, and each row with the coordinates' names in it
 * could be the header. The one that has points below it is taken, so a title may mention the same words.
 */
final class LayoutSearch {
    /** Room for any title, and for enough rows below it to show what the columns hold. */
    private static final int LINES_SEARCHED = 400;

    private static final int HEADER_ROWS = 200;
    private static final long CHARACTERS_SEARCHED = Sizes.M;

    /** A second line of the header, as ERDDAP and HXL tables have. */
    private static final Pattern UNIT = Pattern.compile(
            "(?i)\\W*(#geo.*|.*(°|º|\uFFFD|deg|grad).*|dd|m|km|ft|met(er|re)s|wgs ?84|double|float)\\W*");

    /** A row that could be the header, and the columns in it that could hold each coordinate. */
    private record Candidate(Separator separator, Row header, List<Row> below, List<Integer> xs, List<Integer> ys) {
        List<Row> points() {
            return below.stream()
                    .filter(row -> holdsPoint(row, xs.get(0), ys.get(0)))
                    .toList();
        }

        boolean isInDegrees() {
            List<Row> points = points();
            return 2
                            * points.stream()
                                    .filter(row -> Math.abs(new CoordinateColumn(Ordinate.X, xs.get(0)).read(row))
                                                    <= 360
                                            && Math.abs(new CoordinateColumn(Ordinate.Y, ys.get(0)).read(row)) <= 360)
                                    .count()
                    > points.size();
        }
    }

    private final Map<Separator, List<Row>> readings = new EnumMap<>(Separator.class);
    private final String source;
    private final Columns chosen;
    private final Consumer<String> notes;

    LayoutSearch(Lines lines, String source, Columns chosen, Consumer<String> notes) {
        this.source = source;
        this.chosen = chosen;
        this.notes = note -> notes.accept(source + ": " + note);
        int count = 0;
        for (long length = 0; count < LINES_SEARCHED && length < CHARACTERS_SEARCHED && lines.has(count); count++) {
            length += lines.peek(count).length();
        }
        for (Separator separator : Separator.values()) {
            readings.put(separator, TableRows.of(lines.peekFirst(count), separator));
        }
    }

    /** Where a table has both degrees and metres, those that suit the map are taken. */
    TableLayout find(Bounds map) {
        return byName(map)
                .or(this::byNumber)
                .or(this::byPointText)
                .orElseThrow(() -> new MissingHeader(source, chosen, readings).refusal());
    }

    private Optional<TableLayout> byName(Bounds map) {
        List<Candidate> unproven = new ArrayList<>();
        for (Map.Entry<Separator, List<Row>> reading : readings.entrySet()) {
            List<Row> rows = reading.getValue();
            IntFunction<List<Candidate>> at =
                    row -> candidates(reading.getKey(), rows.get(row), rows.subList(row + 1, rows.size()));
            for (int row = 0; row < Math.min(HEADER_ROWS, rows.size()); row++) {
                List<Candidate> candidates = at.apply(row);
                List<Candidate> proven =
                        candidates.stream().filter(this::isProven).toList();
                if (!proven.isEmpty()) {
                    return Optional.of(layout(suiting(map, proven)));
                }
                if (reading.getKey() != Separator.SPACE) { // between spaces, any sentence has columns
                    unproven.addAll(candidates);
                }
            }
        }
        return unproven.stream()
                .filter(candidate -> !isChosenByNumber())
                .findFirst()
                .map(this::layout);
    }

    private List<Candidate> candidates(Separator separator, Row row, List<Row> below) {
        boolean commented = separator == Separator.SPACE && row.field(0).equals("#");
        Row header =
                commented ? new Row(row.line(), row.lastLine(), row.fields().subList(1, row.width())) : row;
        if (isChosenByNumber() && !isNumbering(header) && holdsPoint(header, number(chosen.x()), number(chosen.y()))) {
            return List.of(); // data, in which the numbers of the columns happen to stand
        }
        return Stream.of(ColumnNaming.values())
                .map(naming -> new Candidate(
                        separator,
                        header,
                        below,
                        columns(naming, Ordinate.X, header, below),
                        columns(naming, Ordinate.Y, header, below)))
                .filter(candidate ->
                        !candidate.xs().isEmpty() && !candidate.ys().isEmpty())
                .filter(candidate -> chosen.x().isPresent() == chosen.y().isPresent()
                        || Collections.disjoint(candidate.xs(), candidate.ys()))
                .toList();
    }

    private List<Integer> columns(ColumnNaming naming, Ordinate axis, Row header, List<Row> below) {
        Optional<String> typed = axis == Ordinate.X ? chosen.x() : chosen.y();
        if (typed.isEmpty()) {
            return naming.columns(axis, header, below);
        }
        List<Integer> named = IntStream.range(0, header.width())
                .filter(column -> Columns.isSame(typed.get(), header.field(column)))
                .boxed()
                .toList();
        boolean numbered =
                named.isEmpty() && !isChosenByNumber() && number(typed) >= 0 && number(typed) < header.width();
        return numbered ? List.of(number(typed)) : named;
    }

    /** Whether a point comes before the next row that could be a header. */
    private boolean isProven(Candidate candidate) {
        for (Row row : candidate.below()) {
            if (holdsPoint(row, candidate.xs().get(0), candidate.ys().get(0))) {
                return true;
            }
            if (!candidates(candidate.separator(), row, List.of()).isEmpty()) {
                return false;
            }
        }
        return false;
    }

    private Candidate suiting(Bounds map, List<Candidate> proven) {
        Candidate usual = proven.get(0);
        Candidate best = proven.stream()
                .filter(candidate -> candidate.isInDegrees() == map.couldBeDegrees())
                .findFirst()
                .orElse(usual);
        if (!best.equals(usual)) {
            notes.accept("the polygons are %s, so the points are taken from columns %s and %s."
                    .formatted(
                            map.couldBeDegrees() ? "in degrees" : "projected",
                            Excerpts.of(best.header().field(best.xs().get(0))),
                            Excerpts.of(best.header().field(best.ys().get(0)))));
        }
        return best;
    }

    private TableLayout layout(Candidate candidate) {
        Row header = candidate.header();
        List<Integer> xs = candidate.xs();
        List<Integer> ys = candidate.ys();
        if (xs.size() > 1 || ys.size() > 1) {
            throw new AmbiguousFileException(
                    source + ":" + header.line(),
                    AmbiguousFileException.Choice.COORDINATES,
                    "several columns could hold the coordinates",
                    "",
                    Stream.of(xs.subList(0, 1), ys.subList(0, 1), xs, ys)
                            .flatMap(List::stream)
                            .distinct()
                            .map(column -> Columns.label(header, column))
                            .toList());
        }
        int x = xs.get(0);
        int y = ys.get(0);
        Row named = candidate.below().stream()
                .limit(1)
                .filter(row -> isUnits(row, x, y))
                .findFirst()
                .map(units -> withUnits(header, units))
                .orElse(header);
        List<Row> sample = candidate.below().stream()
                .filter(row -> row.line() > named.lastLine())
                .toList();
        int firstLine = sample.isEmpty() ? named.lastLine() + 1 : sample.get(0).line();
        return layout(candidate.separator(), Optional.of(named), firstLine, header.width(), x, y, sample);
    }

    private TableLayout layout(
            Separator separator, Optional<Row> header, int firstLine, int width, int x, int y, List<Row> sample) {
        if (x == y
                && sample.stream()
                        .noneMatch(
                                row -> CoordinateText.isPoint(row.field(x)) || CoordinateText.isPair(row.field(x)))) {
            throw BadInputException.at(source, 0, "x and y are both column %s; choose two columns".formatted(x + 1));
        }
        Hemispheres hemispheres = new Hemispheres(
                header.orElse(new Row(0, 0, List.of())),
                sample.stream().filter(row -> holdsPoint(row, x, y)).toList(),
                notes);
        return new TableLayout(
                separator,
                header,
                firstLine,
                width,
                hemispheres.column(Ordinate.X, x, y),
                hemispheres.column(Ordinate.Y, y, x));
    }

    private Optional<TableLayout> byNumber() {
        return isChosenByNumber()
                ? withColumns(separator -> number(chosen.x()), separator -> number(chosen.y()))
                : Optional.empty();
    }

    /** With no names to go by, the only column of {@code POINT (x y)} holds both coordinates. */
    private Optional<TableLayout> byPointText() {
        ToIntFunction<Separator> column = separator -> {
            int[] found = rows(separator).stream()
                    .flatMapToInt(row ->
                            IntStream.range(0, row.width()).filter(field -> CoordinateText.isPoint(row.field(field))))
                    .distinct()
                    .toArray();
            return found.length == 1 ? found[0] : -1;
        };
        return chosen.x().isEmpty() && chosen.y().isEmpty() ? withColumns(column, column) : Optional.empty();
    }

    /** The separator is the one that gives the most points. The table need have no header. */
    private Optional<TableLayout> withColumns(ToIntFunction<Separator> xOf, ToIntFunction<Separator> yOf) {
        ToLongFunction<Separator> points = separator -> {
            int x = xOf.applyAsInt(separator);
            int y = yOf.applyAsInt(separator);
            return rows(separator).stream().filter(row -> holdsPoint(row, x, y)).count();
        };
        return MissingHeader.RAREST_FIRST.stream()
                .filter(separator -> points.applyAsLong(separator) > 0)
                .max(Comparator.comparingLong(points))
                .map(separator -> withColumns(separator, xOf.applyAsInt(separator), yOf.applyAsInt(separator)));
    }

    /** The rows begin with the first that has a number for either coordinate, or is as wide as that and says it has none. */
    private TableLayout withColumns(Separator separator, int x, int y) {
        List<Row> rows = rows(separator);
        TableLayout plain = new TableLayout(
                separator,
                Optional.empty(),
                1,
                rows.stream()
                        .filter(row -> holdsPoint(row, x, y))
                        .findFirst()
                        .orElseThrow()
                        .width(),
                new CoordinateColumn(Ordinate.X, x),
                new CoordinateColumn(Ordinate.Y, y));
        int first = IntStream.range(0, rows.size())
                .filter(row -> !isNumbering(rows.get(row)) || row > 0)
                .filter(row -> plain.x().hasNumber(rows.get(row))
                        || plain.y().hasNumber(rows.get(row))
                        || plain.couldBeRow(rows.get(row)))
                .findFirst()
                .orElse(0);
        if (first > 0 && rows.get(first - 1).fields().stream().anyMatch(CoordinateText::isNumber)) {
            notes.accept("line %s is taken for the header, and the rows begin below it."
                    .formatted(rows.get(first - 1).line()));
        }
        // A header that is short of its rows, as with R's row names, does not stand over its own columns.
        Optional<Row> header = first > 0 && rows.get(first - 1).width() >= plain.width()
                ? Optional.of(rows.get(first - 1))
                : Optional.empty();
        return layout(
                separator,
                header,
                rows.get(first).line(),
                header.map(Row::width).orElse(plain.width()),
                x,
                y,
                rows.subList(first, rows.size()));
    }

    private List<Row> rows(Separator separator) {
        return readings.getOrDefault(separator, List.of());
    }

    private boolean isChosenByNumber() {
        return number(chosen.x()) >= 0 && number(chosen.y()) >= 0;
    }

    private static int number(Optional<String> typed) {
        return typed.map(Columns::indexOf).orElse(-1);
    }

    /** The header 0, 1, 2, … that pandas gives to columns with no names, after an empty one for its index. */
    private static boolean isNumbering(Row row) {
        int skipped = row.field(0).isEmpty() ? 1 : 0;
        return row.width() > 2
                && IntStream.range(skipped, row.width())
                        .allMatch(column -> row.field(column).equals(Integer.toString(column - skipped)));
    }

    private static boolean holdsPoint(Row row, int x, int y) {
        return x >= 0
                && y >= 0
                && new CoordinateColumn(Ordinate.X, x).hasNumber(row)
                && new CoordinateColumn(Ordinate.Y, y).hasNumber(row);
    }

    private static boolean isUnits(Row row, int x, int y) {
        return Stream.of(row.field(x), row.field(y))
                .map(Excerpts::of)
                .allMatch(field -> UNIT.matcher(field).matches()
                        && !field.replaceAll("(?i)wgs ?84", "").matches(".*\\d.*"));
    }

    private static Row withUnits(Row header, Row units) {
        return new Row(
                header.line(),
                units.lastLine(),
                IntStream.range(0, header.width())
                        .mapToObj(column -> header.field(column) + " " + units.field(column))
                        .toList());
    }
}
