package org.splitswap.runtime.lang.debug;

import java.util.List;
import java.util.Optional;

/**
 * A private variable, of which each lane has its own.
 *
 * @param type as it is spelt in C
 * @param values by lane, as text: {@link #ABSENT}, {@link #UNSET} or a value
 */
public record LaneVariable(String name, String type, List<String> values) {
    /** For a lane that did not come to the declaration. */
    public static final String ABSENT = "";

    /** For a variable that has not been given a value. */
    public static final String UNSET = "?";

    /** The value, if it is the same in all these lanes. */
    public Optional<String> sameIn(long lanes) {
        List<String> distinct =
                LaneSets.stream(lanes).mapToObj(values::get).distinct().limit(2).toList();
        return distinct.size() == 1 ? Optional.of(distinct.get(0)) : Optional.empty();
    }
}
