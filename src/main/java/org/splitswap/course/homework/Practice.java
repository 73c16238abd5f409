package org.splitswap.course.homework;

import java.util.List;
import java.util.Random;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.homework.generate.Drills;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.Prose;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.sched.GraphEvent;

/** Endless problems with one question each. */
public final class Practice {
    /** The pool has the most to ask, so it comes twice. */
    private static final List<ProblemKind> TURNS = List.of(
            ProblemKind.POOL,
            ProblemKind.PIPELINE,
            ProblemKind.FITS,
            ProblemKind.TASKS,
            ProblemKind.POOL,
            ProblemKind.STREAMS);

    private Practice() {}

    /** Problem number {@code seed} is the same for everyone. */
    public static Card card(long seed, Runner runner) {
        ProblemKind kind = TURNS.get(Math.floorMod(seed - 1, TURNS.size()));
        Run run = Drills.draw(kind, seed, new Solver(runner));
        // The first steps of a pool are too easy, and so is a task that has no rival.
        List<Question> questions = Prediction.after(run, kind == ProblemKind.POOL ? run.cursorAtStep(2) : Trace.START)
                .filter(question -> !(kind == ProblemKind.TASKS
                        && run.trace().get(question.stops().revealed()).event() instanceof GraphEvent.Place place
                        && place.runnerUp().isEmpty()))
                .toList();
        Question question = questions.get(new Random(seed * 0x9e3779b97f4a7c15L).nextInt(questions.size()));
        List<WindowPart> show = kind == ProblemKind.TASKS
                ? List.of(WindowPart.GRAPH, WindowPart.TIMELINE)
                : List.of(WindowPart.usualFor(run));
        return Card.asking("Problem " + seed, run, show, prose(kind.brief(run)), question)
                .followedBy(prose(kind.debrief(run)));
    }

    private static Prose prose(List<String> paragraphs) {
        return Prose.of(paragraphs.toArray(String[]::new));
    }
}
