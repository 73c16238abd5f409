package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Keywords;

/** Generated kernels must have the problems that Oclgrind finds, and no others. {@code -Doracle.kernels} makes more. */
@Tag("slow")
class OclgrindProblemsTest {
    private static final Pattern LINE = Pattern.compile("At line (\\d+)");

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("oracle.kernels", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bothFindTheSameProblems(int seed, @TempDir Path folder) throws IOException, InterruptedException {
        Oclgrind.require();
        Launch launch = FaultyKernels.launch(seed);
        String log = Oclgrind.run(
                Oclgrind.describe(launch, folder),
                "--uninitialized",
                "--build-options",
                "-cl-opt-disable",
                "--max-errors",
                "100000",
                "--num-threads",
                "1");
        assertThat(LaunchRunner.run(launch).problems().stream()
                        .map(problem -> verdict(problem.kind(), problem.line()))
                        .distinct())
                .as(launch.source().text())
                .containsExactlyInAnyOrderElementsOf(verdictsOf(log));
    }

    @Test
    void theKernelsHaveEveryKindThatOclgrindKnows() {
        assertThat(IntStream.range(0, 40)
                        .mapToObj(FaultyKernels::launch)
                        .flatMap(launch -> LaunchRunner.run(launch).problems().stream())
                        .map(Problem::kind))
                .containsOnly(
                        Problem.Kind.RACE,
                        Problem.Kind.OUT_OF_BOUNDS,
                        Problem.Kind.UNINITIALISED,
                        Problem.Kind.BARRIER_DIVERGENCE);
    }

    private static Set<String> verdictsOf(String log) {
        Set<String> verdicts = new TreeSet<>();
        Set<String> echoes = new TreeSet<>();
        for (String entry : log.strip().split("\n(?=\\S)", -1)) {
            Matcher at = LINE.matcher(entry);
            if (entry.isEmpty()) {
                continue;
            }
            assertThat(at.find()).as(entry).isTrue();
            int line = Integer.parseInt(at.group(1));
            Problem.Kind kind = entry.contains("data race")
                    ? Problem.Kind.RACE
                    : entry.contains("divergence")
                            ? Problem.Kind.BARRIER_DIVERGENCE
                            : entry.contains("ninitialized") ? Problem.Kind.UNINITIALISED : Problem.Kind.OUT_OF_BOUNDS;
            verdicts.add(verdict(kind, line));
            // To Oclgrind, what is read out of bounds is uninitialised as well.
            if (kind == Problem.Kind.OUT_OF_BOUNDS) {
                echoes.add(verdict(Problem.Kind.UNINITIALISED, line));
            }
        }
        verdicts.removeAll(echoes);
        return verdicts;
    }

    /** The two may name different lines of a race or of an unset value's way, so only the section counts for those. */
    private static String verdict(Problem.Kind kind, int line) {
        return Keywords.of(kind)
                + (kind == Problem.Kind.OUT_OF_BOUNDS
                        ? " on line " + line
                        : " in section " + FaultyKernels.sectionOf(line));
    }
}
