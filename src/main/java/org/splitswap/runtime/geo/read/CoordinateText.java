package org.splitswap.runtime.geo.read;

import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one coordinate as people write it: {@code -104.99}, {@code 104,99 W}, {@code W104°59′24″} or {@code POINT (-104.99 39.74)}. */
final class CoordinateText {
    private static final String DECIMAL = "[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,2})?";
    private static final String PART = "\\d{1,2}(?:\\.\\d*)?";
    private static final String HEMISPHERE = "north|south|east|west|[nsew]";

    /** Nothing longer is a coordinate, and the bound keeps absurd fields from costing time. */
    private static final int LONGEST = 200;

    private static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?");
    private static final Pattern NO_VALUE =
            Pattern.compile("(?i)[-—?.]*|#?n[/.]?a\\.?|<na>|nan|null|none|nil|\\\\N|unknown|missing");
    private static final Pattern GROUPED = Pattern.compile("[+-]?\\d{1,3}(?:[ '’]\\d{3})+(?:\\.\\d+)?");

    /** A degree sign that was not saved as UTF-8 arrives as U+FFFD. */
    private static final Pattern ANGLE = Pattern.compile(
            """
            (?ix) (?<before>HEMISPHERE)? \\x20* (?<sign>[+-])? \\x20* (?<degrees>\\d{1,3}(?:\\.\\d*)?)
            (?: (?: \\x20* DEGREE \\x20* | \\x20+ | : | -(?=.*[nsew]$) ) (?<minutes>PART)
                (?: (?: \\x20* ['′’‘´\uFFFD] \\x20* | \\x20+ | [:-] ) (?<seconds>PART) \\x20* (?: ["″”“\uFFFD] | ['′’´]{2} )?
                  | \\x20* ['′’‘´\uFFFD]? )
              | \\x20* DEGREE? )
            \\x20* (?<after>HEMISPHERE)?
            """.replace("HEMISPHERE", HEMISPHERE).replace("PART", PART).replace("DEGREE", "(?:[°º˚\uFFFD]|deg)"));

    private static final Pattern POINT = Pattern.compile(
            "(?i)\\s*(?:srid=\\d+;)?point ?z?m? ?\\( ?(#) +(#)(?: +#){0,2} ?\\)\\s*".replace("#", DECIMAL));
    private static final Pattern PAIR = Pattern.compile("\\s*[(\\[]?-?\\d+\\.\\d+(?:[,;] ?| )-?\\d+\\.\\d+[)\\]]?\\s*");

    /** What spreadsheets and programs put round a number to keep it as text. */
    private static final Pattern WRAPPED = Pattern.compile("=?\"(.*)\"|'([^']*)'?");

    private CoordinateText() {}

    /** The coordinate in a field; NaN where the field says that there is none; nothing where it cannot be read. */
    static OptionalDouble parse(String field, Ordinate axis) {
        if (isPlain(field)) {
            return OptionalDouble.of(Double.parseDouble(field.replace(',', '.')));
        }
        String text = tidy(field);
        if (text.length() > LONGEST) {
            return OptionalDouble.empty();
        }
        if (NUMBER.matcher(text).matches()) {
            double number = Double.parseDouble(text);
            return Double.isFinite(number) ? OptionalDouble.of(number) : OptionalDouble.empty();
        }
        if (NO_VALUE.matcher(text).matches()) {
            return OptionalDouble.of(Double.NaN);
        }
        if (GROUPED.matcher(text).matches()) {
            return OptionalDouble.of(Double.parseDouble(text.replaceAll("[ '’]", "")));
        }
        Matcher point = POINT.matcher(text);
        return point.matches()
                ? OptionalDouble.of(Double.parseDouble(point.group(axis == Ordinate.X ? 1 : 2)))
                : angle(text, axis);
    }

    /** Why {@link #parse} cannot read a field, as the end of a sentence about it. */
    static String fault(String field, Ordinate axis) {
        String text = tidy(field.substring(0, Math.min(LONGEST, field.length())));
        if (angle(text, axis.other()).isPresent()) {
            return "is a %s; the columns seem to be swapped"
                    .formatted(axis.other().noun());
        }
        if (isPair(field)) {
            return "holds two numbers; give each a column of its own";
        }
        if (text.matches("[+-]?\\d{1,3}(\\.\\d{3})+\\.\\d+")) {
            return "has more than one point or comma; save the numbers with nothing between the thousands";
        }
        if (text.matches("(?i)[ol] ?\\d.*|\\d.*[\\d\\W][ol]")) {
            return "has a letter that is not N, S, E or W; write its hemisphere as one of those";
        }
        return "is neither a decimal number nor degrees such as 48°51'24\"N";
    }

    /** Whether a field that can be read says itself which hemisphere it is in. */
    static boolean namesHemisphere(String field) {
        String text = isPlain(field) ? "" : tidy(field);
        return !text.isEmpty()
                && "NSEWnsewHhTt"
                        .chars()
                        .anyMatch(letter -> letter == text.charAt(0) || letter == text.charAt(text.length() - 1));
    }

    /** Whether a field could be either coordinate. */
    static boolean isNumber(String field) {
        return Stream.of(Ordinate.values())
                .anyMatch(axis -> !Double.isNaN(parse(field, axis).orElse(Double.NaN)));
    }

    /** Whether a field is a point in well-known text, which holds both coordinates. */
    static boolean isPoint(String field) {
        return field.length() <= LONGEST && POINT.matcher(field).matches();
    }

    /** Whether a field is two numbers such as {@code 48.85, 2.35}, of which nothing says which is which. */
    static boolean isPair(String field) {
        return field.length() <= LONGEST && PAIR.matcher(field).matches();
    }

    /** Nearly every field is digits with a sign and a decimal mark, and millions of them must not wait for a pattern. */
    private static boolean isPlain(String field) {
        int digits = 0;
        int marks = 0;
        for (int at = field.startsWith("-") ? 1 : 0; at < field.length(); at++) {
            char next = field.charAt(at);
            if (next >= '0' && next <= '9') {
                digits++;
            } else if ((next != '.' && next != ',') || ++marks > 1) {
                return false;
            }
        }
        return digits > 0 && digits <= LONGEST;
    }

    private static String tidy(String field) {
        String text = field.replace('\u00a0', ' ')
                .replace('\u202f', ' ')
                .strip()
                .replace(',', '.')
                .replace('−', '-')
                .replace('–', '-');
        Matcher wrapped = WRAPPED.matcher(text);
        return wrapped.matches()
                ? Objects.requireNonNullElse(wrapped.group(1), wrapped.group(2)).strip()
                : text;
    }

    private static OptionalDouble angle(String text, Ordinate axis) {
        Matcher angle = ANGLE.matcher(text);
        if (!angle.matches()) {
            return OptionalDouble.empty();
        }
        String hemisphere = group(angle, "before", "") + group(angle, "after", "");
        int sign = hemisphere.isEmpty() ? 1 : axis.signOf(hemisphere);
        double minutes = Double.parseDouble(group(angle, "minutes", "0"));
        double seconds = Double.parseDouble(group(angle, "seconds", "0"));
        boolean fractionComesLast = (angle.group("minutes") == null
                        || !angle.group("degrees").contains("."))
                && (angle.group("seconds") == null || !angle.group("minutes").contains("."));
        if (sign == 0 || minutes > 60 || seconds > 60 || !fractionComesLast) {
            return OptionalDouble.empty();
        }
        double degrees = Double.parseDouble(angle.group("degrees")) + minutes / 60 + seconds / 3600;
        // "-105 W" says west twice; it does not mean east.
        return OptionalDouble.of(sign < 0 || "-".equals(angle.group("sign")) ? 0 - degrees : degrees);
    }

    private static String group(Matcher matcher, String name, String otherwise) {
        return Objects.requireNonNullElse(matcher.group(name), otherwise);
    }
}
