package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.show.export.data.Report;

/** The examples of streams and the display give, in their reports, the values that are known for such loops. */
class StreamValuesTest {
    @ParameterizedTest
    @CsvSource({"two-sets, 7", "buffer-by-buffer, 5"})
    void theSameBuffersReachTheLongestStageIfEachIsReusedAlone(String example, double millis) throws IOException {
        JsonNode report = report(example);

        assertThat(millis(report, "/frames/periodNanos")).isEqualTo(millis);
        assertThat(report.at("/pool/peakAllocated"))
                .isEqualTo(report("two-sets").at("/pool/peakAllocated"));
    }

    /** As in NVIDIA's "How to Overlap Data Transfers in CUDA C/C++". */
    @ParameterizedTest
    @CsvSource({
        "chunk-by-chunk-one-engine, 12",
        "stage-by-stage-one-engine, 8",
        "chunk-by-chunk, 6",
        "stage-by-stage, 6",
        "unchunked, 12"
    })
    void theOrderOfIssueMattersOnlyWithOneCopyEngine(String example, double millis) throws IOException {
        assertThat(millis(report(example), "/totalNanos")).isEqualTo(millis);
        assertThat(millis(report(Examples.load(example).withRing(ring -> ring.frames = 5)), "/frames/periodNanos"))
                .isEqualTo(millis);
    }

    /** The first two are as in Khronos's sample on the number of swap chain images. */
    @ParameterizedTest
    @CsvSource({"fifo-two-sets, 30", "fifo-three-sets, 50", "fifo-latency, 60", "mailbox, 60"})
    void aDisplayShowsSoManyFramesASecond(String example, double frames) throws IOException {
        JsonNode report = report(example);

        assertThat(1000 / millis(report, "/display/periodNanos")).isCloseTo(frames, within(0.01));
        assertThat(report.at("/display/torn").intValue()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"fifo-latency, 33, false", "mailbox, 7, true"})
    void aMailboxGivesUpFramesForLatency(String example, double millis, boolean drops) throws IOException {
        JsonNode report = report(example);

        assertThat(millis(report, "/display/latencyNanos")).isCloseTo(millis, within(1.0));
        assertThat(report.at("/display/dropped").intValue() > 0).isEqualTo(drops);
    }

    @Test
    void theOtherExamplesShowWhatTheyAreFor() throws IOException {
        assertThat(report("tearing").at("/display/torn").intValue()).isPositive();
        assertThat(millis(report("resident-points"), "/frames/periodNanos")).isCloseTo(3, within(0.01));
        assertThat(report("resident-points")
                        .at("/spans")
                        .valueStream()
                        .filter(span -> span.path("lane").asText().equals("upload")))
                .hasSize(1);
        assertThat(report("missing-wait").at("/hazards").valueStream())
                .isNotEmpty()
                .allSatisfy(hazard -> assertThat(List.of(
                                hazard.path("kind").asText(),
                                hazard.path("buffer").asText(),
                                hazard.path("lines").toString()))
                        .containsExactly("race", "A-in", "[5,6]"));
        assertThat(Runs.events(Runs.example("deadlock"), HostEvent.Deadlocks.class))
                .hasSize(1);
    }

    @Test
    @Tag("slow")
    void onlyTheExamplesWithABugHaveAHazard() {
        assertThat(Examples.groups().stream()
                        .filter(group -> !group.heading().equals("Find the bug"))
                        .flatMap(group -> group.names().stream()))
                .allSatisfy(example -> assertThat(Runs.events(Runs.example(example), Hazard.class))
                        .isEmpty());
    }

    private static double millis(JsonNode report, String field) {
        return report.requiredAt(field).doubleValue() / Times.MILLISECOND;
    }

    private static JsonNode report(String example) throws IOException {
        return report(Runs.example(example));
    }

    private static JsonNode report(Scenario scenario) throws IOException {
        return report(Runs.modelled(ScenarioWriter.write(scenario)));
    }

    private static JsonNode report(Run run) throws IOException {
        StringWriter json = new StringWriter();
        Report.write(run, new PrintWriter(json));
        return new ObjectMapper().readTree(json.toString());
    }
}
