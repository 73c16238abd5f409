package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.Optional;

/**
 * One question of a problem, with a box for each of its answers.
 *
 * @param ifNone the case in which an answer is no amount, such as "if it gets no block"
 */
public record Ask(String text, Optional<String> ifNone, List<Answer> answers) {
    Ask(String text, List<Answer> answers) {
        this(text, Optional.empty(), answers);
    }

    /** The question, for a place where one writes {@code none} for an answer that is no amount. */
    public String text(String none) {
        return text
                + ifNone.map(condition -> " Write " + none + " " + condition + ".")
                        .orElse("");
    }

    public int marks() {
        return answers.stream().mapToInt(Answer::marks).sum();
    }
}
