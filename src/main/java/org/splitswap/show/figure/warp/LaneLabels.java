package org.splitswap.show.figure.warp;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.Waiting;

/** The few words that the figure has room for. */
public final class LaneLabels {
    /** More runs than this are counted, and not listed. */
    private static final int MOST_RUNS = 3;

    private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d{3,}(?![\\deE])");

    private LaneLabels() {}

    /** A value with its fractions rounded to two places, or to their first digit if that comes later. Pointing at it gives them all. */
    static String brief(String value) {
        return FRACTION.matcher(value).replaceAll(match -> {
            BigDecimal number = new BigDecimal(match.group());
            return number.setScale(Math.max(2, 1 + number.scale() - number.precision()), RoundingMode.HALF_UP)
                    .toPlainString();
        });
    }

    /** Such as "0–3, 6, 8", or "none". */
    public static String list(long lanes) {
        return lanes == 0 ? "none" : String.join(", ", runs(lanes));
    }

    /** Such as "lane 5", "lanes 0–3, 6" or "16 lanes". */
    static String some(long lanes) {
        return runs(lanes).size() > MOST_RUNS
                ? Counts.of(Long.bitCount(lanes), "lane")
                : (Long.bitCount(lanes) == 1 ? "lane " : "lanes ") + list(lanes);
    }

    /** What follows the name of lanes that do not run, whether one or many. */
    public static String why(Waiting waiting) {
        String line = "line " + waiting.line();
        return switch (waiting.reason()) {
            case CONDITION_FALSE -> "the test on " + line + " was false";
            case BRANCH_DONE -> "done with the first side of the branch on " + line;
            case LEFT_LOOP -> "left the loop of " + line;
            case CONTINUED -> "met “continue” in the loop of " + line;
            case LATER_CASE -> "in a later case of the switch on " + line;
            case LEFT_SWITCH -> "out of the switch on " + line;
            case RETURNED -> "returned from this function";
            case FINISHED -> "returned from the kernel";
            case AT_BARRIER -> "at the barrier on " + line;
            case PAST_END -> "past the end of the work-group";
        };
    }

    private static List<String> runs(long lanes) {
        List<String> runs = new ArrayList<>();
        for (long rest = lanes; rest != 0; ) {
            int first = Long.numberOfTrailingZeros(rest);
            int count = Long.numberOfTrailingZeros(~(rest >>> first));
            runs.add(count == 1 ? "" + first : first + (count == 2 ? ", " : "–") + (first + count - 1));
            rest &= ~(LaneSets.first(count) << first);
        }
        return runs;
    }
}
