package org.splitswap.course.exercise;

import java.util.Optional;

/**
 * A student at one exercise.
 *
 * @param hints how many have been given
 * @param showsSolution whether the solution is on screen in place of the student's own answer
 * @param check the last one of the answer on screen
 */
public record OpenExercise(Exercise exercise, int hints, boolean showsSolution, Optional<Check> check) {
    /**
     * A verdict, and the text that it is about.
     *
     * @param stale whether the answer has changed since
     */
    public record Check(String text, Verdict verdict, boolean stale) {}

    public static OpenExercise of(Exercise exercise, int hints) {
        return new OpenExercise(exercise, Math.min(hints, exercise.hints().size()), false, Optional.empty());
    }

    public String key() {
        return Exercises.key(exercise.listed());
    }

    public boolean hasMoreHints() {
        return hints < exercise.hints().size();
    }

    public OpenExercise withNextHint() {
        return new OpenExercise(exercise, hasMoreHints() ? hints + 1 : hints, showsSolution, check);
    }

    public OpenExercise showingSolution(boolean shown) {
        return new OpenExercise(exercise, hints, shown, Optional.empty());
    }

    public OpenExercise checked(String text, Verdict verdict) {
        return new OpenExercise(exercise, hints, showsSolution, Optional.of(new Check(text, verdict, false)));
    }

    /** The same, now that the answer is this; empty if what is on screen is no answer. */
    public OpenExercise withAnswer(Optional<String> text) {
        return new OpenExercise(
                exercise,
                hints,
                showsSolution,
                check.map(last -> new Check(last.text(), last.verdict(), !text.equals(Optional.of(last.text())))));
    }

    /** Whether the answer on screen is the student's own, and has passed. */
    public boolean isSolved() {
        return !showsSolution
                && check.filter(last -> !last.stale() && last.verdict().passed())
                        .isPresent();
    }
}
