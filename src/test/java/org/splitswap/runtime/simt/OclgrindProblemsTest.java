package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.base.Keywords;

/** Generated kernels must have the problems that Oclgrind finds, and no others. {@code -Doracle.kernels} makes more. */
@Tag("slow")
class OclgrindProblemsTest {
    private static final Pattern LINE = Pattern.compile("At line (\\d+)");

    @Test
    void bothFindTheSameProblems(@TempDir Path folder) throws IOException, InterruptedException {
        Oclgrind.require();
        List<String> all = new ArrayList<>();
        for (int seed = 0; seed < Integer.getInteger("oracle.kernels", 40); seed++) {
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
            Set<String> expected = verdictsOf(log);
            List<String> found = LaunchRunner.run(launch).problems().stream()
                    .map(problem -> verdict(problem.kind(), problem.line()))
                    .distinct()
                    .toList();
            assertThat(found)
                    .as("seed %s%n%s", seed, launch.source().text())
                    .containsExactlyInAnyOrderElementsOf(expected);
            all.addAll(expected);
        }
        assertThat(String.join(" ", all)).contains("race", "out-of-bounds", "uninitialised", "barrier-divergence");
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
