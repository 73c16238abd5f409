package org.splitswap.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.course.lesson.Lesson;
import org.splitswap.course.lesson.LessonRuns;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "lessons", description = "List the lessons, or check them.")
final class LessonsCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "FOLDER",
            arity = "0..1",
            description = "A folder of your own lessons, or one lesson. Default: the bundled course.")
    private @Nullable Path folder;

    @Option(names = "--check", description = "Run each lesson, and check its anchors, facts and answers.")
    private boolean check;

    @Mixin
    private final DeviceOption device = new DeviceOption();

    LessonsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        DeviceChoice own = device.choice();
        List<Lessons.Listed> lessons = folder == null ? Lessons.course() : Lessons.in(folder);
        int width = lessons.stream()
                .mapToInt(lesson -> lesson.name().toString().length())
                .max()
                .orElse(1);
        int faulty = 0;
        for (Lessons.Listed listed : lessons) {
            String line = String.format(Locale.ROOT, "%-" + width + "s  %s", listed.name(), listed.title());
            try {
                terminal.print(check ? line + ": ok, " + check(Lessons.open(listed.name()), own) : line);
            } catch (BadInputException e) {
                terminal.print(line + ": FAILED");
                terminal.note(String.valueOf(e.getMessage()));
                faulty++;
            }
        }
        return faulty == 0 ? 0 : Main.BAD_INPUT;
    }

    private String check(Lesson lesson, DeviceChoice own) {
        long questions = new LessonRuns(lesson).check(new Runner(terminal.devices()), own, terminal.progress());
        return Counts.of(lesson.pages().size(), "page") + " and " + Counts.of(questions, "prediction");
    }
}
