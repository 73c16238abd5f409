package org.splitswap.runtime.geo.read;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.splitswap.base.table.Row;

/** Finds out from a table's header and first rows whether its degrees count west or south, and where that is written. */
record Hemispheres(Row header, List<Row> sample, Consumer<String> notes) {
    /** Words that may follow a direction in a name, as in {@code Longitude (W, decimal degrees)}. */
    private static final Pattern FILLER =
            Pattern.compile("deg|degs|degrees?|decimal|dec|dd|in|is|positive|pos|wgs|nad|of|greenwich|the|equator");

    /** A name that explains the usual signs, such as {@code Longitude (E/W)} or {@code Latitude (negative south)}. */
    private static final Pattern USUAL_SIGNS = Pattern.compile("e|n|east|north|neg|negative|minus");

    /** A minus before the direction, as in {@code (-W)}; and an s that only makes a plural or ends "U.S.". */
    private static final Pattern NO_DIRECTION =
            Pattern.compile("(?<!\\p{L})[-−]\\s*[°=]?\\s*[WwSs]|\\p{L}(\\(s\\)|['’]s|\\.S\\.)");

    private static final Pattern SIGN = Pattern.compile("positive|negative|east|north|west|south");
    private static final Pattern MINUTES = Pattern.compile("m|mins?|minutes?");
    private static final Pattern HEMISPHERE_NAME =
            Pattern.compile("(?i).*hemi.*|\\W*(n\\W?s|e\\W?w|w\\W?e)(\\P{L}.*)?");

    /** The column of an axis, with all that the table says of its sign. */
    CoordinateColumn column(Ordinate axis, int index, int otherIndex) {
        String name = header.field(index).isBlank() ? Integer.toString(index + 1) : Excerpts.of(header.field(index));
        // Metres have no hemisphere: a UTM northing is positive in the south too.
        if (sample.stream().allMatch(row -> Math.abs(new CoordinateColumn(axis, index).read(row)) > 360)) {
            return new CoordinateColumn(axis, index, name, false, OptionalInt.empty());
        }
        if (isFollowedByMinutes(new CoordinateColumn(axis, index))) {
            notes.accept(
                    "column '%s' has whole degrees, and the minutes in the next are not added; to have them, join the two into one column."
                            .formatted(name));
        }
        OptionalInt letters = hemisphereColumn(axis, index, otherIndex);
        if (letters.isPresent()) {
            notes.accept("the hemisphere of each %s is taken from column %s."
                    .formatted(axis.noun(), letters.getAsInt() + 1));
            return new CoordinateColumn(axis, index, name, false, letters);
        }
        boolean negated = countsBackwards(axis, header.field(index), header.field(otherIndex))
                && isUnsigned(new CoordinateColumn(axis, index), name);
        return new CoordinateColumn(axis, index, name, negated, OptionalInt.empty());
    }

    private boolean isFollowedByMinutes(CoordinateColumn column) {
        return ColumnNaming.parts(header.field(column.index() + 1)).stream().reduce((first, last) -> last).stream()
                        .anyMatch(MINUTES.asMatchPredicate())
                && sample.stream().allMatch(row -> column.read(row) % 1 == 0);
    }

    /** People write both 105 and -105 under "°W", and mean the same place. */
    private boolean isUnsigned(CoordinateColumn column, String name) {
        double[] signs = sample.stream()
                .filter(row -> column.hasNumber(row) && !CoordinateText.namesHemisphere(row.field(column.index())))
                .mapToDouble(row -> Math.signum(column.written(row).orElseThrow()))
                .toArray();
        boolean unsigned = DoubleStream.of(signs).sum() >= 0;
        if (signs.length > 0) {
            notes.accept((unsigned
                            ? "column '%s' counts degrees %s, so its signs are reversed."
                            : "column '%s' says %s, but its values are negative already, so they are taken as they are.")
                    .formatted(name, column.axis().negativeWord()));
        }
        return unsigned;
    }

    /** The direction comes last, or just before the axis. A word that both names have, as in lat_s and lon_s, is none. */
    private static boolean countsBackwards(Ordinate axis, String name, String otherName) {
        List<String> all = ColumnNaming.parts(name.replaceAll("(?i)(lon|long|lat|deg)([ws])\\b", "$1 $2"));
        if (all.stream()
                .filter(SIGN.asMatchPredicate())
                .limit(2)
                .collect(Collectors.toSet())
                .equals(Set.of("positive", axis.negativeWord()))) {
            return true; // whatever follows "positive west" can only say the same again
        }
        List<String> words =
                all.stream().filter(FILLER.asMatchPredicate().negate()).toList();
        if (words.isEmpty()
                || words.stream().anyMatch(USUAL_SIGNS.asMatchPredicate())
                || NO_DIRECTION.matcher(name).find()) {
            return false;
        }
        boolean leads = words.size() == 2 && ColumnNaming.DEGREES.fits(words.get(1), axis);
        String direction = words.get(leads ? 0 : words.size() - 1);
        // After x or y, a lone letter is more likely seconds or watts.
        boolean telling = direction.length() > 1
                || all.stream().anyMatch(word -> ColumnNaming.DEGREES.fits(word, axis) || word.startsWith("deg"))
                || name.matches("(?s).*[°º\uFFFD].*");
        return telling
                && axis.isNegativeWord(direction)
                && !ColumnNaming.parts(otherName).contains(direction);
    }

    /** A column of letters counts if its name says so, or if one stands beside each coordinate, as GPS loggers write. */
    private OptionalInt hemisphereColumn(Ordinate axis, int index, int otherIndex) {
        OptionalInt named = IntStream.range(0, header.width())
                .filter(column -> HEMISPHERE_NAME.matcher(header.field(column)).matches()
                        || ColumnNaming.DEGREES.fits(header.field(column), axis))
                .filter(column -> holdsLetters(axis, column))
                .boxed()
                .min(Comparator.comparingInt(column -> Math.abs(2 * (column - index) - 1)))
                .map(OptionalInt::of)
                .orElse(OptionalInt.empty());
        return IntStream.concat(
                        IntStream.of(1, -1)
                                .filter(side -> holdsLetters(axis, index + side)
                                        && holdsLetters(axis.other(), otherIndex + side))
                                .map(side -> index + side),
                        named.stream())
                .findFirst();
    }

    private boolean holdsLetters(Ordinate axis, int column) {
        List<String> values = column < 0
                ? List.of()
                : sample.stream()
                        .map(row -> row.field(column))
                        .filter(value -> !value.isBlank())
                        .toList();
        return !values.isEmpty() && values.stream().allMatch(value -> axis.signOf(value) != 0);
    }
}
