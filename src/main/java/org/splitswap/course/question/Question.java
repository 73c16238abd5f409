package org.splitswap.course.question;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.memory.Extent;

/** A question that a run asks about what comes next, and can mark. */
public sealed interface Question permits Choice, HoleChoice, LanePick, Placement {
    /** What became of an answer, and why that very answer is right or wrong. */
    record Verdict(String given, boolean right, String reason) {}

    /** The cursors at which a question is asked, and at which its answer shows. */
    record Stops(int asked, int revealed) {}

    /** {@code replies} has, for each answer in turn, why it is right or wrong. */
    static Question ofChoices(String prompt, Stops stops, Map<String, String> replies, String rightAnswer) {
        return new Choice(prompt, stops, replies, rightAnswer);
    }

    String prompt();

    Stops stops();

    /** None if the answer is an address, or some lanes. */
    List<String> choices();

    String rightAnswer();

    /** Marks one of the choices, an address, or some lanes. */
    Verdict judge(String answer);

    /** How the right answer is reached, unless the reply to a wrong one has just said so. */
    default String workingAfter(Verdict wrong) {
        String working = judge(rightAnswer()).reason();
        return wrong.reason().contains(working) ? "" : working;
    }

    /** Whether a click in the pool can be an answer. */
    default boolean takesClicks() {
        return false;
    }

    /** Marks the addresses that were clicked, counted from 0, if they are an answer. */
    default Optional<Verdict> judgeClick(Extent place) {
        return Optional.empty();
    }
}
