package org.splitswap.course.exercise;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.splitswap.run.store.home.HomeFile;
import org.splitswap.run.store.json.Fields;

/**
 * How far a student has come with each exercise. A program's text is kept with the editor's other drafts.
 *
 * @param standings by {@link Exercises#key}
 */
public record ExerciseProgress(SortedMap<String, Standing> standings) {
    public static final ExerciseProgress EMPTY = new ExerciseProgress(new TreeMap<>());

    /**
     * One exercise.
     *
     * @param passed whether an answer of the student's own has ever passed
     * @param hints how many have been asked for
     * @param steps the answer so far, if it is steps for a pool or settings
     */
    public record Standing(boolean passed, int hints, Optional<String> steps) {
        static final Standing UNTRIED = new Standing(false, 0, Optional.empty());

        public Standing afterPassing() {
            return new Standing(true, hints, steps);
        }

        public Standing withHints(int count) {
            return new Standing(passed, count, steps);
        }

        public Standing withSteps(String text) {
            return new Standing(passed, hints, Optional.of(text));
        }
    }

    public ExerciseProgress {
        standings = Collections.unmodifiableSortedMap(new TreeMap<>(standings));
    }

    public Standing of(String key) {
        return standings.getOrDefault(key, Standing.UNTRIED);
    }

    public ExerciseProgress with(String key, UnaryOperator<Standing> change) {
        SortedMap<String, Standing> changed = new TreeMap<>(standings);
        changed.put(key, change.apply(of(key)));
        return new ExerciseProgress(changed);
    }

    /** Where it is kept in a user's own folder. */
    public static HomeFile<ExerciseProgress> fileIn(Path home, Consumer<String> warnings) {
        return new HomeFile<>(
                home.resolve("exercises.json"), EMPTY, ExerciseProgress::read, ExerciseProgress::toJson, warnings);
    }

    private static ExerciseProgress read(Fields in) {
        SortedMap<String, Standing> standings = new TreeMap<>();
        in.list("exercises", one -> one)
                .forEach(one -> standings.put(
                        one.text("key"),
                        new Standing(
                                one.flag("passed"),
                                Math.max(0, (int) one.real("hints")),
                                one.json().has("steps") ? Optional.of(one.text("steps")) : Optional.empty())));
        return new ExerciseProgress(standings);
    }

    private ObjectNode toJson() {
        return Fields.object().set("exercises", Fields.array(standings.entrySet(), entry -> {
            Standing standing = entry.getValue();
            ObjectNode out = Fields.object()
                    .put("key", entry.getKey())
                    .put("passed", standing.passed())
                    .put("hints", standing.hints());
            standing.steps().ifPresent(steps -> out.put("steps", steps));
            return out;
        }));
    }
}
