package org.splitswap.course.exercise;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.course.question.Facts;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.RingSettings;

/**
 * The number in a bound: {@code 5ms}, {@code 128K}, {@code 50%}, {@code 2}, or {@code 5ms a frame + 20ms}.
 *
 * @param unit by how it is written; a bare number is a count
 */
record Amount(Facts.Unit unit, double fixed, double perFrame) {
    private static final Pattern PER_FRAME = Pattern.compile("(?i)(.+?) (?:a|per) frame(?: ?(?:\\+|,? ?plus) ?(.+))?");

    static Amount parse(String text) {
        Matcher parts = PER_FRAME.matcher(text);
        if (!parts.matches()) {
            return plain(text);
        }
        Amount each = plain(parts.group(1));
        Amount once = parts.group(2) == null ? new Amount(each.unit, 0, 0) : plain(parts.group(2));
        if (!once.suits(each.unit)) {
            throw new BadInputException("the two parts of '" + text + "' need the same kind of unit");
        }
        return new Amount(each.unit, once.fixed, each.fixed);
    }

    private static Amount plain(String text) {
        if (text.endsWith("%")) {
            return new Amount(Facts.Unit.SHARE, Counts.parsePercent(text), 0);
        }
        if (text.matches("(?i).*\\d ?[nuµμm]?s")) {
            return new Amount(Facts.Unit.NANOS, (double) Times.parse(text), 0);
        }
        if (text.matches("(?i).*\\d ?([kmgt]i?b?|b|bytes?)")) {
            return new Amount(Facts.Unit.BYTES, (double) Sizes.parse(text), 0);
        }
        if (text.matches(".*\\d")) {
            return new Amount(Facts.Unit.COUNT, Counts.parse(text, "things", 0, Integer.MAX_VALUE), 0);
        }
        throw new BadInputException(
                "'" + text + "' is not an amount; write it like 5ms, 128K, 50%, 2 or '5ms a frame + 20ms'");
    }

    /** A bare number can be bytes too, and 0 can be anything. */
    boolean suits(Facts.Unit wanted) {
        return unit == wanted
                || (unit == Facts.Unit.COUNT
                        && wanted != Facts.Unit.TEXT
                        && (wanted == Facts.Unit.BYTES || fixed + perFrame == 0));
    }

    double in(Run run) {
        return fixed + perFrame * run.ring().map(RingSettings::frames).orElse(0);
    }

    String words() {
        return perFrame == 0
                ? format(fixed)
                : format(perFrame) + " a frame" + (fixed == 0 ? "" : ", plus " + format(fixed));
    }

    String format(double value) {
        return switch (unit) {
            case NANOS -> Times.format(Math.round(value));
            case BYTES -> Sizes.format(Math.round(value));
            case SHARE -> Counts.percent(value);
            case COUNT, TEXT -> Counts.format(Math.round(value));
        };
    }
}
