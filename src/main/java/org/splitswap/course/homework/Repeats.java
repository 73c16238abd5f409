package org.splitswap.course.homework;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.course.homework.problem.Problem;

/** Finds the problems that have the same answers as an earlier one. */
final class Repeats {
    static final String OTHER_SECRET = "Another secret will part them.";
    static final String VARY_MORE = "A larger 'vary', finer sizes and times, or another secret may part them.";

    private Repeats() {}

    /** A warning that names some of them, if there are any. */
    static Optional<String> among(List<Problem> problems, String noun, IntFunction<String> name) {
        Map<String, Integer> firstWith = new HashMap<>();
        List<String> pairs = new ArrayList<>();
        for (int index = 0; index < problems.size(); index++) {
            Integer first = firstWith.putIfAbsent(problems.get(index).key(), index);
            if (first != null) {
                pairs.add(name.apply(index) + " repeats " + name.apply(first));
            }
        }
        return pairs.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Warning: the answers of %s repeat an earlier one's, so only %s of the %s are distinct: %s."
                                .formatted(
                                        Counts.of(pairs.size(), noun),
                                        firstWith.size(),
                                        problems.size(),
                                        Phrases.some(pairs)));
    }
}
