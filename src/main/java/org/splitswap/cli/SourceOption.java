package org.splitswap.cli;

import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Sizes;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Lesson;
import org.splitswap.course.lesson.LessonFiles;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.runtime.memory.AllocatorKind;
import picocli.CommandLine.Option;

/** FILE, {@code --pool-size}, {@code --allocator} and {@code --group}: what a command is to run. */
final class SourceOption {
    static final String FILE =
            "A scenario, kernel, lesson, exercise, saved run or allocation trace; or the name of a bundled one.";

    @Option(
            names = "--pool-size",
            paramLabel = "SIZE",
            description = "The pool's size, in place of the scenario's own or the one that fits a trace.")
    private @Nullable String poolSize;

    @Option(
            names = "--allocator",
            paramLabel = "NAME",
            description =
                    "In place of the scenario's own: buddy, first-fit, next-fit, best-fit, worst-fit, slab, tlsf, arena or pytorch.")
    private @Nullable String allocator;

    @Option(
            names = "--group",
            paramLabel = "N",
            description =
                    "The work-group of a launch to step through, counted from 0. Default: the first that shows a problem.")
    private @Nullable Integer group;

    boolean namesAllocator() {
        return allocator != null;
    }

    Opened open(Path file, Terminal terminal) {
        if (allocator == null) {
            return suited(asWritten(file, terminal), file, false);
        }
        AllocatorKind kind = AllocatorKind.parse(allocator);
        Opened opened = openFor(file, terminal, kind);
        if (opened.source() instanceof RunSource.Saved && !Lessons.isLesson(file)) {
            throw BadInputException.at(
                    file.toString(), 0, "a saved run keeps the pool that it ran with, so --allocator does not apply");
        }
        Scenario scenario = opened.source().scenario();
        return scenario.snapshot().isPresent() && kind == AllocatorKind.PYTORCH
                ? opened
                : new Opened(new RunSource.ToRun(scenario.withAllocator(kind)), opened.inputs());
    }

    /** What is to run under other allocators, such as this one. Its scenario has yet to go through {@link Scenario#withAllocator}. */
    Opened openFor(Path file, Terminal terminal, AllocatorKind kind) {
        if (!Scenarios.isScenarioFile(file) || Exercises.isExercise(file)) {
            return suited(asWritten(file, terminal), file, true);
        }
        Scenario scenario = ScenarioReader.readFor(file, kind);
        return suited(
                new Opened(
                        new RunSource.ToRun(scenario.withPool(scenario.pool().withSize(size(terminal)))),
                        Scenarios.inputs(scenario)),
                file,
                true);
    }

    /** Refuses the options that do not apply to what was opened, and applies {@code --group}. */
    private Opened suited(Opened opened, Path file, boolean underAllocator) {
        Scenario scenario = opened.source().scenario();
        LaunchSpec launch = scenario.launch().orElse(null);
        if (launch != null && (underAllocator || poolSize != null)) {
            throw BadInputException.at(
                    file.toString(), 0, "a launch has no pool, so a pool's size or allocator does not apply");
        }
        if (group == null || (launch != null && launch.group().equals(OptionalInt.of(group)))) {
            return opened;
        }
        if (launch == null) {
            throw BadInputException.at(
                    file.toString(), 0, "--group is for a scenario with a 'launch', and this has none");
        }
        try {
            // A saved run holds its whole scenario, so another of its groups can be traced afresh.
            return new Opened(new RunSource.ToRun(scenario.withLaunch(launch.withGroup(group))), opened.inputs());
        } catch (BadInputException e) {
            throw e.placedAt(file.toString(), 0);
        }
    }

    private OptionalLong size(Terminal terminal) {
        return poolSize == null ? OptionalLong.empty() : OptionalLong.of(Sizes.parse(poolSize, terminal::note));
    }

    /** A lesson stands for the scenario of its first page, and an exercise for its first case with the starter. */
    private Opened asWritten(Path file, Terminal terminal) {
        OptionalLong size = size(terminal);
        if (Exercises.isExercise(file)) {
            Exercise exercise = Exercises.open(file);
            Scenario first = Exercises.opening(exercise);
            return new Opened(
                    new RunSource.ToRun(first.withPool(first.pool().withSize(size))), Exercises.inputs(exercise));
        }
        if (!Lessons.isLesson(file)) {
            RunSource source = RunSource.open(file, size, terminal.progress());
            return new Opened(source, Scenarios.inputs(source.scenario()));
        }
        Lesson lesson = Lessons.open(file);
        Scenario scenario = lesson.opening().scenario();
        return new Opened(
                size.isEmpty()
                        ? lesson.opening()
                        : new RunSource.ToRun(scenario.withPool(scenario.pool().withSize(size))),
                LessonFiles.of(lesson));
    }
}
