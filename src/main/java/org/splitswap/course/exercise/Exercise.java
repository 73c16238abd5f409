package org.splitswap.course.exercise;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.course.exercise.answer.AnswerKind;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.course.lesson.Prose;
import org.splitswap.run.scenario.Scenario;

/**
 * An exercise as it was read.
 *
 * @param source its file, or a bundled exercise's name
 * @param hints from a nudge to nearly the answer
 * @param explanation why the solution works
 */
public record Exercise(
        String source,
        String title,
        Prose task,
        AnswerKind kind,
        Listing starter,
        List<Prose> hints,
        Listing solution,
        Prose explanation,
        List<Case> cases) {

    /** A scenario that an answer is put into, and all that its run must achieve. */
    public record Case(String name, int line, Scenario scenario, List<Goal> goals) {}

    /** A block of code in the exercise's file, below so many of its lines. */
    public record Listing(String text, int linesAbove) {
        /** As an answer whose lines are those of the file, so that a message about it leads a lecturer there. */
        Submission inFile(String source) {
            return new Submission(Optional.of(Path.of(source)), "\n".repeat(linesAbove) + text);
        }
    }

    public Lessons.Listed listed() {
        return new Lessons.Listed(Path.of(source), title);
    }

    /** The goals of all cases, each once. */
    public List<Goal> goals() {
        return cases.stream().flatMap(one -> one.goals().stream()).distinct().toList();
    }

    /** A goal's words, with the names of its cases unless every case has it. */
    public String wordsOf(Goal goal) {
        List<Case> having =
                cases.stream().filter(one -> one.goals().contains(goal)).toList();
        return goal.words()
                + (having.size() == cases.size()
                        ? ""
                        : having.stream().map(Case::name).collect(Collectors.joining("; ", " (", ")")));
    }
}
