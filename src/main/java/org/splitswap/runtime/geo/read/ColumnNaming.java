package org.splitswap.runtime.geo.read;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.table.Row;

/** The ways in which headers name the coordinates, the more telling first. */
enum ColumnNaming {
    DEGREES(
            "lon|lng|long|longitude?",
            "lat|latitude?",
            "\\p{L}*(longitud|longtitud|longditud)\\p{L}*|(x|dec|dd|gps|geo|intpt)(lon|long|lng)|(lon|long|lng)(dd|deg|dec|[ew])",
            "\\p{L}*(latitud|lattitud)\\p{L}*|([xy]|dec|dd|gps|geo|intpt)lat|lat(dd|deg|dec|[ns])"),
    PLANE("x", "y", "xcoord(inate)?|coordx|xpos|posx", "ycoord(inate)?|coordy|ypos|posy"),
    GRID("eastings?", "northings?", "\\p{L}+easting", "\\p{L}+northing");

    /** How well a name fits, the best first. */
    private enum Fit {
        /** {@code Lat}. */
        WHOLE_NAME,
        /** {@code geo.lat}. */
        WORD,
        /** {@code decimalLatitude}: the Darwin Core standard, whose tables also have a {@code verbatimLatitude}. */
        STANDARD,
        /** {@code startLat}, {@code INTPTLAT}. */
        PART,
        /** {@code lat_error}: about a coordinate, and hardly one itself. */
        ABOUT,
        NONE
    }

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\P{L}º]+");
    private static final Pattern BETWEEN_PARTS =
            Pattern.compile("[\\P{L}º]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
    private static final Pattern ABOUT = Pattern.compile("err|error|uncertainty|accuracy|precision|sd|std|sigma|delta");

    /** No column has a longer name; a longer field is a title or data. */
    private static final int LONGEST_NAME = 300;

    private final Pattern usualX;
    private final Pattern usualY;
    private final Pattern rarerX;
    private final Pattern rarerY;

    ColumnNaming(String usualX, String usualY, String rarerX, String rarerY) {
        this.usualX = Pattern.compile(usualX);
        this.usualY = Pattern.compile(usualY);
        this.rarerX = Pattern.compile(rarerX);
        this.rarerY = Pattern.compile(rarerY);
    }

    /** The columns whose names fit an axis best. One with only text in the rows below gives way to any other. */
    List<Integer> columns(Ordinate axis, Row header, List<Row> below) {
        Map<Fit, List<Integer>> byFit = new EnumMap<>(Fit.class);
        for (int column = 0; column < header.width(); column++) {
            Fit fit = fit(header.field(column), axis);
            if (fit != Fit.NONE && fit(header.field(column), axis.other()) == Fit.NONE) {
                byFit.computeIfAbsent(fit, absent -> new ArrayList<>()).add(column);
            }
        }
        Stream<List<Integer>> withNumbers = byFit.values().stream()
                .map(columns -> columns.stream()
                        .filter(column -> !new CoordinateColumn(axis, column).holdsOnlyText(below))
                        .toList());
        return Stream.concat(withNumbers, byFit.values().stream())
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    boolean fits(String name, Ordinate axis) {
        return fit(name, axis) != Fit.NONE;
    }

    /** The words of a name in lower case. In camel case a capital starts one. */
    static List<String> parts(String name) {
        return split(BETWEEN_PARTS, name);
    }

    private Fit fit(String name, Ordinate axis) {
        if (name.length() > LONGEST_NAME || name.chars().noneMatch(Character::isLetter)) {
            return Fit.NONE;
        }
        Predicate<String> isUsual = (axis == Ordinate.X ? usualX : usualY).asMatchPredicate();
        Predicate<String> isPart = isUsual.or((axis == Ordinate.X ? rarerX : rarerY).asMatchPredicate());
        List<String> words = split(BETWEEN_WORDS, name);
        List<String> parts = parts(name);
        if (words.stream().noneMatch(isPart) && parts.stream().noneMatch(isPart)) {
            return Fit.NONE;
        }
        if (parts.stream().anyMatch(ABOUT.asMatchPredicate())) {
            return Fit.ABOUT;
        }
        if (words.stream().anyMatch(isUsual)) {
            return words.size() == 1 ? Fit.WHOLE_NAME : Fit.WORD;
        }
        return words.contains("decimal" + axis.noun()) ? Fit.STANDARD : Fit.PART;
    }

    private static List<String> split(Pattern between, String name) {
        return between.splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
