package org.splitswap.perf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Progress;
import org.splitswap.course.homework.ClassFolder;
import org.splitswap.course.homework.Problems;
import org.splitswap.course.homework.marking.Roster;
import org.splitswap.course.homework.problem.ProblemKind;

/** Sheets for 500 students, from the roster to the last file. Each is timed in a fresh JVM, as a lecturer's one run is. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 2, jvmArgs = "-XX:ActiveProcessorCount=2")
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class HomeworkSpeed {
    private static final int STUDENTS = 500;

    @Param
    public ProblemKind kind;

    private Path folder;

    @Setup
    public void writeRoster() throws IOException {
        folder = Files.createTempDirectory("homework");
        Files.writeString(
                folder.resolve("roster.csv"),
                IntStream.rangeClosed(1, STUDENTS)
                        .mapToObj(number -> "s" + number + ",Student " + number)
                        .collect(Collectors.joining("\n", "id,name\n", "\n")));
    }

    @TearDown
    public void delete() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    @Benchmark
    public String sheetsForAClass() {
        Roster roster = Roster.read(folder.resolve("roster.csv"), Optional.empty(), System.out::println);
        return new ClassFolder(folder)
                .write(Problems.of(kind), roster, "word", InputFiles.NONE, Progress.NONE, System.out::println);
    }
}
