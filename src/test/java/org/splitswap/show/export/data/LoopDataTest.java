package org.splitswap.show.export.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Times;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.SmallLoops;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;

/** What the report, the CSV and the Chrome trace say of a host loop. */
class LoopDataTest {
    @Test
    void aReportHasTheHazardsTheProgramAndEachSpansLine() throws IOException {
        JsonNode report = report(Runs.example("missing-wait"));
        assertThat(report.path("hazards")).hasSize(3);
        assertThat(report.at("/hazards/1"))
                .hasToString("{\"kind\":\"race\",\"buffer\":\"A-in\",\"frame\":1,\"lines\":[5,6]}");
        assertThat(report.path("totalNanos").asLong()).isEqualTo(33 * Times.MILLISECOND);
        assertThat(report.has("display")).isFalse();
        List<String> lines = report.path("program").asText().lines().toList();
        assertThat(report.path("spans"))
                .isNotEmpty()
                .allSatisfy(span -> assertThat(lines.get(span.path("line").asInt() - 1))
                        .contains(span.path("lane").asText() + "("
                                + span.path("queue").asText()));
    }

    @Test
    void aSoundLoopHasAnEmptyListAndADisplayIsCalledSimulated() throws IOException {
        JsonNode report = report(Runs.example("mailbox"));
        assertThat(report.path("hazards")).hasToString("[]");
        assertThat(report.path("display"))
                .hasToString(
                        "{\"simulated\":true,\"mode\":\"mailbox\",\"refreshHertz\":60.0,\"shown\":11,\"dropped\":25,\"torn\":0,\"periodNanos\":16666667,\"latencyNanos\":6666667}");
    }

    @Test
    void theTableHasEachSpansLineQueueAndPart() {
        List<List<String>> rows = table(Runs.example("chunk-by-chunk")).cells().toList();
        assertThat(rows.get(0)).endsWith("line", "queue", "part", "parts");
        assertThat(rows)
                .filteredOn(row -> row.containsAll(List.of("compute 0.2", "work")))
                .singleElement()
                .satisfies(row -> assertThat(row).endsWith("10", "q[2]", "2", "4"));
    }

    @Test
    void aChromeTraceHasAFlowForEachWaitAndNoneForAMissingOne() throws IOException {
        String work = "e = upload(q, f, in); compute(k, f, in, out%s); finish(k); finish(q);";
        assertThat(chrome(SmallLoops.run(work.formatted(", e"), "frames: 3")).findValuesAsText("ph"))
                .filteredOn("s"::equals)
                .hasSize(3);
        JsonNode racy = chrome(SmallLoops.run(work.formatted(""), "frames: 3"));
        assertThat(racy.findValuesAsText("ph")).doesNotContain("s");
        assertThat(racy.findValuesAsText("name")).contains("race", "host", "host waits: compute 2");
    }

    private static SpanTable table(Run run) {
        return new SpanTable(new Viewpoint(run, run.trace().last(), Target.none(), Palette.LIGHT), Optional.empty());
    }

    private static JsonNode chrome(Run run) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ChromeTrace.write(table(run), out);
        return new ObjectMapper().readTree(out.toByteArray());
    }

    private static JsonNode report(Run run) throws IOException {
        StringWriter text = new StringWriter();
        Report.write(run, new PrintWriter(text));
        return new ObjectMapper().readTree(text.toString());
    }
}
