package org.splitswap.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Lesson;
import org.splitswap.course.lesson.LessonRuns;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "lessons", description = "List the lessons, or check them and the exercises.")
final class LessonsCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "FOLDER",
            arity = "0..1",
            description = "A folder of your own lessons and exercises, or one of them. Default: the bundled course.")
    private @Nullable Path folder;

    @Option(
            names = "--check",
            description =
                    "Check each lesson's anchors, facts, pictures and answers, and that each exercise's solution passes and its starter fails.")
    private boolean check;

    @Mixin
    private final DeviceOption device = new DeviceOption();

    LessonsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        DeviceChoice own = device.choice();
        List<Lessons.Listed> lessons = listed();
        int width = lessons.stream()
                .mapToInt(lesson -> lesson.name().toString().length())
                .max()
                .orElse(1);
        int faulty = 0;
        for (Lessons.Listed listed : lessons) {
            String line = String.format(Locale.ROOT, "%-" + width + "s  %s", listed.name(), listed.title());
            try {
                terminal.print(check ? line + ": ok, " + check(listed.name(), own) : line);
            } catch (BadInputException e) {
                terminal.print(line + ": FAILED");
                terminal.note(String.valueOf(e.getMessage()));
                faulty++;
            }
        }
        return faulty == 0 ? 0 : Main.BAD_INPUT;
    }

    /** The bundled exercises are checked with the course, but it is {@code check --list} that lists them. */
    private List<Lessons.Listed> listed() {
        if (folder == null) {
            return Stream.concat(Lessons.course().stream(), check ? Exercises.listed().stream() : Stream.empty())
                    .toList();
        }
        return Exercises.isExercise(folder)
                ? List.of(new Lessons.Listed(folder, Exercises.open(folder).title()))
                : Lessons.in(folder);
    }

    private String check(Path name, DeviceChoice own) {
        Runner runner = new Runner(terminal.devices());
        if (Exercises.isExercise(name) || Exercises.names().contains(name.toString())) {
            Exercise exercise = Exercises.open(name);
            Exercises.prove(exercise, runner, terminal.progress());
            return "the solution passes " + Counts.of(exercise.cases().size(), "case") + " and the starter fails";
        }
        Lesson lesson = Lessons.open(name);
        lesson.pages()
                .forEach(page -> page.exercise()
                        .ifPresent(exercise ->
                                Lesson.onLine(lesson.source(), page.line(), () -> Exercises.open(exercise))));
        long questions = new LessonRuns(lesson).check(runner, own, terminal.progress());
        return Counts.of(lesson.pages().size(), "page") + " and " + Counts.of(questions, "prediction");
    }
}
