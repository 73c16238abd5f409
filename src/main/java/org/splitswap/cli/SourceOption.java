package org.splitswap.cli;

import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Sizes;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.scenario.Scenario;
import picocli.CommandLine.Option;

/** FILE and {@code --pool-size}: what a command is to run. */
final class SourceOption {
    static final String FILE = "A scenario, lesson, saved run or allocation trace; or the name of a bundled one.";

    @Option(
            names = "--pool-size",
            paramLabel = "SIZE",
            description = "The pool's size, in place of the scenario's own or the one that fits a trace.")
    private @Nullable String poolSize;

    /** A lesson stands for the scenario of its first page. */
    RunSource open(Path file, Terminal terminal) {
        OptionalLong size = poolSize == null ? OptionalLong.empty() : OptionalLong.of(Sizes.parse(poolSize));
        if (!Lessons.isLesson(file)) {
            return RunSource.open(file, size, terminal.progress());
        }
        RunSource opening = Lessons.open(file).opening();
        Scenario scenario = opening.scenario();
        return size.isEmpty()
                ? opening
                : new RunSource.ToRun(scenario.withPool(scenario.pool().withSize(size)));
    }
}
