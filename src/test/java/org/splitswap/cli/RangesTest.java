package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Options that name a part of the run. The run of {@code two-sets} ends at 89 ms. */
@Tag("slow")
class RangesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            two-sets  | --measure,80ms-90ms                     | goes past the run's end at 89 ms
            two-sets  | --measure,2s-1s                         | goes past the run's end at 89 ms
            two-sets  | --measure,5ms-30ms,--to,20ms            | must lie between --from and --to
            two-sets  | --measure,5ms-30ms,--from,6ms           | must lie between --from and --to
            two-sets  | --note,upload 0=early,--from,40ms       | 'upload 0' runs from 0 ms to 3 ms
            two-sets  | --from,89ms                             | before the run's end at 89 ms
            two-sets  | --events,1-9999                         | there is no event 9999
            stallings | --measure,0-1ms                         | nothing in this run takes time
            """)
    void whatLiesOutsideIsRefused(String example, String options, String message) {
        assertThat(export(example, options).refusal()).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theWholeRunCanBeMeasuredOnAnAxisThatGoesOn() {
        assertThat(export("two-sets", "--measure,0-89ms,--to,100ms").ok().err())
                .contains("--to lies past the end at 89 ms");
        assertThat(folder.resolve("o.svg")).content(UTF_8).contains("Between the arrows: 89 ms");
    }

    @Test
    void aMarkThatTheViewCannotShowIsRemarkedOn() {
        assertThat(export("two-sets", "--measure,0-9ms,--view,pool").ok().err()).contains("only on the timeline");
    }

    private Outcome export(String example, String options) {
        return splitswap(Stream.concat(
                        Stream.of("export", example, "--device", "model", "-o", folder.resolve("o.svg")),
                        Stream.of(options.split(",")))
                .toArray());
    }
}
