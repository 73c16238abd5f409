package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.runtime.lang.Source;

/** What a first course writes. {@link DeviceValuesTest} checks the values. */
class TextbookKernelsTest {
    @ParameterizedTest
    @ValueSource(strings = {"maps", "grids", "groups", "structs", "rounded"})
    void theyHaveNoProblemsAndNeedNoLockStep(String file) {
        List<Launch> wide = TestLaunches.textbook(file, 32);
        List<Launch> narrow = TestLaunches.textbook(file, 1);
        for (int i = 0; i < wide.size(); i++) {
            LaunchResult result = LaunchRunner.run(wide.get(i));
            assertThat(result.problems()).as(wide.get(i).kernel()).isEmpty();
            assertThat(LaunchRunner.run(narrow.get(i)).buffers())
                    .as(wide.get(i).kernel())
                    .isEqualTo(result.buffers());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"grids", "groups", "structs", "rounded"})
    void aMissingBarrierNeverPasses(String file) {
        for (int warp : new int[] {1, 64}) {
            List<Launch> launches = TestLaunches.textbook(file, warp);
            String text = launches.get(0).source().text();
            List<MatchResult> barriers = Pattern.compile("(barrier|SYNC)\\(.*\\);")
                    .matcher(text)
                    .results()
                    .toList();
            assertThat(barriers).isNotEmpty();
            for (MatchResult barrier : barriers) {
                Source without =
                        new Source("test.cl", text.substring(0, barrier.start()) + text.substring(barrier.end()));
                assertThat(launches.stream()
                                .sorted(Comparator.comparing(
                                        launch -> Math.abs(text.indexOf("void " + launch.kernel()) - barrier.start())))
                                .map(launch -> new Launch(
                                        without, Map.of(), launch.kernel(), launch.range(), launch.arguments()))
                                .anyMatch(launch -> LaunchRunner.run(launch).has(Problem.Kind.RACE)))
                        .as(
                                "a race without the barrier of line %s",
                                text.substring(0, barrier.end()).lines().count())
                        .isTrue();
            }
        }
    }
}
