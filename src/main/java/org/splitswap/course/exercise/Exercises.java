package org.splitswap.course.exercise;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Inputs;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.Resources;
import org.splitswap.course.exercise.answer.StepsAnswer;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.yaml.Scenarios;

/** Finds exercises, bundled ones and a lecturer's own, and proves them sound. */
public final class Exercises {
    private static final String FOLDER = "/lessons/exercises/";
    private static final String ENDING = ".md";

    private Exercises() {}

    /** Some exercises under one heading, from the easiest to the hardest. */
    public record Group(String heading, List<Lessons.Listed> exercises) {}

    public static List<String> names() {
        return Lessons.exerciseNames();
    }

    /** The index has a line for each heading, which starts with #, and one for each name. */
    public static List<Group> groups() {
        return Stream.of(Resources.text(FOLDER + "index.txt").split("(?m)^# ", -1))
                .skip(1)
                .map(part -> part.lines().toList())
                .map(lines -> new Group(
                        lines.get(0),
                        lines.stream()
                                .skip(1)
                                .map(name -> listed(Path.of(name)))
                                .toList()))
                .toList();
    }

    public static List<Lessons.Listed> listed() {
        return groups().stream().flatMap(group -> group.exercises().stream()).toList();
    }

    /** One that cannot be read goes by its name. Opening it says what is wrong. */
    public static Lessons.Listed listed(Path name) {
        try {
            return new Lessons.Listed(
                    name,
                    Lessons.title(
                            isBundled(name)
                                    ? Resources.text(FOLDER + name.toString().toLowerCase(Locale.ROOT) + ENDING)
                                    : Inputs.text(name),
                            name.toString()));
        } catch (BadInputException e) {
            return new Lessons.Listed(name, name.toString());
        }
    }

    public static Exercise bundled(String name) {
        return ExerciseReader.parse(Resources.text(FOLDER + name + ENDING), Path.of(name));
    }

    /** An exercise's file, or a bundled exercise's name. A file of such a name is more likely an answer than an exercise. */
    public static Exercise open(Path name) {
        if (isBundled(name)) {
            return bundled(name.toString().toLowerCase(Locale.ROOT));
        }
        if (!Files.exists(name)) {
            String hint = Keywords.nearest(name.toString(), names())
                    .map(near -> "did you mean '" + near + "'? The")
                    .orElse("the");
            throw BadInputException.at(
                    name.toString(),
                    0,
                    "no such file or exercise; " + hint + " exercises are " + String.join(", ", names()));
        }
        if (Scenarios.isProgramFile(name) || Inputs.hasEnding(name, KernelSource.ENDING)) {
            throw BadInputException.at(
                    name.toString(), 0, "this is a program; name the exercise first, and then the answer");
        }
        return ExerciseReader.parse(Inputs.text(name), name);
    }

    private static boolean isBundled(Path name) {
        return names().contains(name.toString().toLowerCase(Locale.ROOT));
    }

    /** Whether this is a bundled name, or Markdown with an exercise's headings. A file that cannot be read is left to say so as a lesson. */
    public static boolean isExercise(Path name) {
        try {
            return Files.isRegularFile(name)
                    ? Inputs.hasEnding(name, ENDING) && ExerciseReader.recognises(Inputs.text(name), name)
                    : isBundled(name) && !Files.exists(name);
        } catch (BadInputException e) {
            return false;
        }
    }

    /** What a student's progress is kept by: a bundled exercise's name, or else a file's name and its title, wherever the file lies. */
    public static String key(Lessons.Listed exercise) {
        return isBundled(exercise.name())
                ? exercise.name().toString()
                : exercise.name().getFileName() + ": " + exercise.title();
    }

    /** The exercise's own file, and those that its cases name. */
    public static InputFiles inputs(Exercise exercise) {
        return exercise.cases().stream()
                .map(one -> Scenarios.inputs(one.scenario()))
                .reduce(InputFiles::and)
                .orElseThrow();
    }

    /** The first case with the starter in it or, if that is meant not to compile, with the answer that does nothing. */
    public static Scenario opening(Exercise exercise) {
        Scenario first = exercise.cases().get(0).scenario();
        try {
            return exercise.kind()
                    .complete(first, Submission.typed(exercise.starter().text()));
        } catch (BadInputException e) {
            return exercise.kind()
                    .complete(first, Submission.typed(exercise.kind().idle()));
        }
    }

    /** Refuses an exercise unless its solution passes, and both its starter and an answer that does nothing fail. */
    public static void prove(Exercise exercise, Runner runner, Progress progress) {
        String source = exercise.source();
        Stream.concat(Stream.of(exercise.task(), exercise.explanation()), exercise.hints().stream())
                .forEach(prose -> prose.checkPictures(source));
        Verdict.of(exercise, exercise.solution().inFile(source), runner, progress).failures().stream()
                .findFirst()
                .ifPresent(failure -> {
                    throw failure.trial()
                            .mistake()
                            .orElseGet(() -> BadInputException.at(
                                    source,
                                    exercise.solution().linesAbove(),
                                    "the solution fails the goal '%s' in the case '%s'. %s"
                                            .formatted(
                                                    failure.goal().words(),
                                                    failure.caseName(),
                                                    failure.shortfall().words())));
                });
        if (Verdict.of(exercise, exercise.starter().inFile(source), runner, progress)
                .passed()) {
            throw BadInputException.at(
                    source,
                    exercise.starter().linesAbove(),
                    "the starter meets every goal already, so there is nothing to do");
        }
        if (Verdict.of(exercise, Submission.typed(exercise.kind().idle()), runner, progress)
                .passed()) {
            throw BadInputException.at(
                    source,
                    exercise.cases().get(0).line(),
                    "an answer that does nothing meets every goal; add one that it cannot, such as "
                            + (exercise.kind() instanceof StepsAnswer
                                    ? "'count allocate at least 1'"
                                    : "'right output'"));
        }
    }
}
