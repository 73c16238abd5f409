package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Event;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.course.exercise.goal.Shortfall;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;

/** Answers of the tests' own, and their verdicts. */
final class Answers {
    static final Runner RUNNER = new Runner(Runs.NO_OPENCL);

    private Answers() {}

    static Verdict check(Exercise exercise, String answer) {
        return Verdict.of(exercise, Submission.typed(answer), RUNNER, Progress.NONE);
    }

    static Verdict check(String exercise, String answer) {
        return check(Exercises.bundled(exercise), answer);
    }

    /** A bundled solution with some text replaced, in pairs of old and new. */
    static String solution(String exercise, String... changes) {
        return changed(Exercises.bundled(exercise).solution().text(), changes);
    }

    static String changed(String text, String... changes) {
        String result = text;
        for (int i = 0; i < changes.length; i += 2) {
            assertThat(result).contains(changes[i]);
            result = result.replace(changes[i], changes[i + 1]);
        }
        return result;
    }

    static void assertPasses(String exercise, String answer) {
        Verdict verdict = check(exercise, answer);
        assertThat(verdict.passed())
                .as(String.join("\n", VerdictReport.lines(verdict)))
                .isTrue();
    }

    /** Returns the first failure in which this was seen. */
    static Verdict.Failure assertFails(String exercise, String answer, String seen) {
        Verdict verdict = check(exercise, answer);
        List<Verdict.Failure> matching = verdict.failures().stream()
                .filter(failure -> failure.shortfall().seen().contains(seen))
                .toList();
        assertThat(matching)
                .as(seen + " in\n" + String.join("\n", VerdictReport.lines(verdict)))
                .isNotEmpty();
        return matching.get(0);
    }

    /** The event at which a failure opens. */
    static Event eventOf(Verdict.Failure failure) {
        Shortfall.Scene scene = failure.shortfall().scene().orElseThrow();
        return scene.run().trace().get(scene.event()).event();
    }
}
