package org.splitswap.show.narrate.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.Waiting;

/** Sets of lanes, their values and their reasons for waiting, in a few words. */
public final class LaneWords {
    /** More runs than this are counted, and not listed. */
    private static final int MOST_RUNS = 4;

    /** Of more values than this, the first few and the last are given. */
    private static final int MOST_VALUES = 8;

    private static final int VALUES_ROOM = 48;

    private LaneWords() {}

    /** Such as "0–3, 6, 8", or "none". */
    public static String list(long lanes) {
        return lanes == 0 ? "none" : String.join(", ", runs(lanes));
    }

    /** Such as "lane 5", "lanes 0–3, 6", "lanes 0, 2, … 30" or "16 lanes". */
    public static String some(long lanes) {
        if (runs(lanes).size() <= MOST_RUNS) {
            return (Long.bitCount(lanes) == 1 ? "lane " : "lanes ") + list(lanes);
        }
        int[] all = LaneSets.stream(lanes).toArray();
        boolean evenlySpaced = IntStream.range(1, all.length).allMatch(i -> all[i] - all[i - 1] == all[1] - all[0]);
        return evenlySpaced
                ? "lanes %s, %s, … %s".formatted(all[0], all[1], all[all.length - 1])
                : Counts.of(all.length, "lane");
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

    /** Lanes, and a verb in the form that agrees with them. */
    static String doing(long lanes, String singular, String plural) {
        return some(lanes) + " " + agreeing(lanes, singular, plural);
    }

    static String agreeing(long lanes, String singular, String plural) {
        return Long.bitCount(lanes) == 1 ? singular : plural;
    }

    /** One for each lane, in order: "0, 2, 4, 6", or "0, 2, 4, … 62". */
    static String values(List<String> values) {
        String all = String.join(", ", values);
        if (values.size() <= 2 || (values.size() <= MOST_VALUES && all.length() <= VALUES_ROOM)) {
            return all;
        }
        int first = values.get(0).length() + values.get(1).length() > VALUES_ROOM / 2 ? 1 : 2;
        return String.join(", ", values.subList(0, first)) + ", … " + values.get(values.size() - 1);
    }

    private static List<String> runs(long lanes) {
        List<String> runs = new ArrayList<>();
        for (long rest = lanes; rest != 0; ) {
            int first = Long.numberOfTrailingZeros(rest);
            int count = Long.numberOfTrailingZeros(~(rest >>> first));
            runs.add(count == 1 ? Integer.toString(first) : first + (count == 2 ? ", " : "–") + (first + count - 1));
            rest &= ~(LaneSets.first(count) << first);
        }
        return runs;
    }
}
