package org.splitswap.course.question;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/**
 * A question with a few answers to choose from.
 *
 * @param reasons for each answer in turn, why it is right or wrong
 */
record Choice(String prompt, Stops stops, Map<String, String> reasons, String rightAnswer) implements Question {
    /** The answers to a question about an amount. One that is close to an earlier one is left out, so the right one comes first. */
    static final class Amounts {
        private static final double TOO_CLOSE = 0.1;

        private final SortedMap<Long, String> reasons = new TreeMap<>();
        private final long right;

        Amounts(long right, String reason) {
            this.right = right;
            reasons.put(right, reason);
        }

        Amounts or(long wrong, String reason) {
            if (reasons.keySet().stream()
                    .allMatch(other -> Math.abs(other - wrong) > TOO_CLOSE * Math.max(other, wrong))) {
                reasons.put(wrong, reason);
            }
            return this;
        }

        Choice ask(String prompt, Stops stops, LongFunction<String> words) {
            Map<String, String> byWords = new LinkedHashMap<>();
            reasons.forEach((amount, reason) -> byWords.put(words.apply(amount), reason));
            return new Choice(prompt, stops, byWords, words.apply(right));
        }
    }

    @Override
    public List<String> choices() {
        return List.copyOf(reasons.keySet());
    }

    @Override
    public Verdict judge(String answer) {
        return new Verdict(answer, answer.equals(rightAnswer), requireNonNull(reasons.get(answer)));
    }

    /** Marks any answer. One that is not among the choices is wrong, for the reason given. */
    Verdict judge(String answer, Supplier<String> whyNot) {
        return reasons.containsKey(answer) ? judge(answer) : new Verdict(answer, false, whyNot.get());
    }
}
