package org.splitswap.course.exercise.goal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.course.question.Facts;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.pipeline.RingSettings;

/**
 * The number in a bound: {@code 5ms}, {@code 128K}, {@code 50%}, {@code 2}, {@code 5ms a frame + 20ms} or {@code 8 a warp}.
 *
 * @param unit by how it is written; a bare number is a count
 * @param each what is added for each frame, warp or the like
 */
record Amount(Facts.Unit unit, double fixed, double each, Per per) {
    private static final Pattern GROWING = Pattern.compile(
            "(?i)(.+?) (?:a|per|for each) (frame|(?:work-)?group|warp|(?:work-)?item)(?: ?(?:\\+|,? ?plus) ?(.+))?");

    /** What an amount can grow with. */
    enum Per {
        FRAME,
        WORK_GROUP,
        WARP,
        WORK_ITEM;

        static Per of(String word) {
            return Keywords.parse(word.matches("(?i)group|item") ? "work-" + word : word, "unit", Per.class);
        }

        long countIn(Attempt attempt) {
            if (this == FRAME) {
                return attempt.run().ring().map(RingSettings::frames).orElse(0);
            }
            KernelLaunch.Range range = attempt.launch().range();
            return (long) range.groups()
                    * (this == WORK_GROUP
                            ? 1
                            : this == WORK_ITEM
                                    ? range.groupSize()
                                    : (range.groupSize() + range.warp() - 1) / range.warp());
        }
    }

    private Amount(Facts.Unit unit, double fixed) {
        this(unit, fixed, 0, Per.FRAME);
    }

    static Amount parse(String text) {
        Matcher parts = GROWING.matcher(text);
        if (!parts.matches()) {
            return plain(text);
        }
        Amount each = plain(parts.group(1));
        Amount once = parts.group(3) == null ? new Amount(each.unit, 0) : plain(parts.group(3));
        if (!once.suits(each.unit)) {
            throw new BadInputException("the two parts of '" + text + "' need the same kind of unit");
        }
        return new Amount(each.unit, once.fixed, each.fixed, Per.of(parts.group(2)));
    }

    private static Amount plain(String text) {
        if (text.endsWith("%")) {
            return new Amount(Facts.Unit.SHARE, Counts.parsePercent(text));
        }
        if (text.matches("(?i).*\\d ?[nuµμm]?s")) {
            return new Amount(Facts.Unit.NANOS, (double) Times.parse(text));
        }
        if (text.matches("(?i).*\\d ?([kmgt]i?b?|b|bytes?)")) {
            return new Amount(Facts.Unit.BYTES, (double) Sizes.parse(text));
        }
        if (text.matches(".*\\d")) {
            return new Amount(Facts.Unit.COUNT, Counts.parse(text, "things", 0, Integer.MAX_VALUE));
        }
        throw new BadInputException(
                "'" + text + "' is not an amount; write it like 5ms, 128K, 50%, 2 or '5ms a frame + 20ms'");
    }

    /** A bare number can be bytes too, and 0 can be anything. */
    boolean suits(Facts.Unit wanted) {
        return unit == wanted
                || (unit == Facts.Unit.COUNT
                        && wanted != Facts.Unit.TEXT
                        && (wanted == Facts.Unit.BYTES || fixed + each == 0));
    }

    boolean growsWithLaunch() {
        return per != Per.FRAME;
    }

    double in(Attempt attempt) {
        return fixed + each * per.countIn(attempt);
    }

    String words() {
        return each == 0
                ? format(fixed)
                : format(each) + " a " + Keywords.of(per) + (fixed == 0 ? "" : ", plus " + format(fixed));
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
