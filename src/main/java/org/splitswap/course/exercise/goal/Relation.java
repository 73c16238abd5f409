package org.splitswap.course.exercise.goal;

import java.util.Locale;
import org.splitswap.base.Keywords;

/** How a bound holds a value against its limit. */
enum Relation {
    AT_MOST,
    AT_LEAST,
    EXACTLY;

    static Relation of(String typed) {
        return switch (typed.toLowerCase(Locale.ROOT)) {
            case "at most", "<=", "≤" -> AT_MOST;
            case "at least", ">=", "≥" -> AT_LEAST;
            default -> EXACTLY;
        };
    }

    String words() {
        return Keywords.of(this).replace('-', ' ');
    }

    boolean holds(double seen, double limit, double tolerance) {
        return Math.abs(seen - limit) <= tolerance * limit
                || (this == AT_MOST && seen < limit)
                || (this == AT_LEAST && seen > limit);
    }

    /** What a failure says was wanted. A hidden limit only gives the direction. */
    String wanted(String limit, boolean hidden) {
        return !hidden
                ? words() + " " + limit
                : switch (this) {
                    case AT_MOST -> "less";
                    case AT_LEAST -> "more";
                    case EXACTLY -> "another value";
                };
    }
}
