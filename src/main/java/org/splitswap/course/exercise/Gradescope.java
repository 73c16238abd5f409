package org.splitswap.course.exercise;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.splitswap.base.BadInputException;
import org.splitswap.base.WholeFile;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.show.export.data.Json;

/**
 * A verdict as the {@code results.json} of a Gradescope autograder. Each goal is a test, and the points are all or nothing, since
 * an answer that does nothing meets some goals.
 */
public record Gradescope(Exercise exercise, double points) {
    /** Gradescope would take other formats for markup. */
    private static final String PLAIN = "text";

    public void write(Verdict verdict, Path file) {
        write(
                file,
                verdict.passed(),
                verdict.summary(),
                goal -> verdict.statusOf(goal) == Verdict.Status.MET,
                goal -> switch (verdict.statusOf(goal)) {
                    case MET -> "";
                    case FAILED -> String.join("\n", VerdictReport.reasons(verdict, goal));
                    case UNCHECKED -> "Not checked, since the answer did not run far enough.";
                });
    }

    /** For an answer that is missing or cannot be read. */
    public void write(BadInputException refusal, Path answer, Path file) {
        write(
                file,
                false,
                "Failed: %s: %s. Hand in the answer as a text file called %s."
                        .formatted(answer.getFileName(), refusal.reason(), answer.getFileName()),
                goal -> false,
                goal -> "Not checked, since there is no answer.");
    }

    private void write(Path file, boolean passed, String summary, Predicate<Goal> met, Function<Goal, String> output) {
        WholeFile.write(
                file,
                out -> Json.writeObject(out, json -> {
                    json.writeNumberField("score", passed ? points : 0);
                    json.writeStringField("output", exercise.title() + "\n" + summary);
                    for (String format : List.of("output_format", "test_output_format", "test_name_format")) {
                        json.writeStringField(format, PLAIN);
                    }
                    Json.writeArray(json, "tests", exercise.goals(), goal -> test -> {
                        test.writeStringField("name", exercise.wordsOf(goal));
                        test.writeStringField("status", met.test(goal) ? "passed" : "failed");
                        test.writeStringField("output", output.apply(goal));
                    });
                }));
    }
}
