package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.result.Run;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/** Whatever field of a saved launch is changed, the file is refused, or else it can be told and reported. */
@Tag("slow")
class DamagedLaunchTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> VALUES = List.of("-1", "3", "2147483647", "[]");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"faults", "lost-update"})
    void noChangeToOneFieldGetsPastOpeningAndThenFails(String name) throws IOException {
        JsonNode whole;
        try (InputStream in = new GZIPInputStream(
                Files.newInputStream(Path.of("src/test/resources/version-4", name + RunFiles.ENDING)))) {
            whole = JSON.readTree(in);
        }
        List<ObjectNode> objects = new ArrayList<>();
        collect(whole.get("launch"), objects);
        collect(whole.get("events"), objects);
        List<String> failures = new ArrayList<>();
        int refused = 0;
        for (ObjectNode object : objects) {
            for (String field :
                    object.properties().stream().map(Map.Entry::getKey).toList()) {
                JsonNode good = object.get(field);
                for (String value : VALUES) {
                    object.set(field, JSON.readTree(value));
                    try {
                        refused += opens(whole) ? 0 : 1;
                    } catch (RuntimeException e) {
                        failures.add(object.path("type").asText() + " " + field + " = " + value + ": " + e + " at "
                                + e.getStackTrace()[0]);
                    }
                }
                object.set(field, good);
            }
        }

        assertThat(failures).isEmpty();
        assertThat(refused).isGreaterThan(100);
    }

    private boolean opens(JsonNode json) throws IOException {
        Path file = folder.resolve("edited.splitswap");
        JSON.writeValue(new GZIPOutputStream(Files.newOutputStream(file)), json);
        Run run;
        try {
            run = RunFiles.read(file, Progress.NONE).run();
        } catch (BadInputException e) {
            assertThat(e).hasMessageContaining("this saved run is damaged");
            return false;
        }
        Report.write(run, new PrintWriter(Writer.nullWriter()));
        Summary.lines(run);
        IntStream.rangeClosed(0, run.steps()).forEach(new Narrator(run)::stepSummary);
        return true;
    }

    private static void collect(JsonNode node, List<ObjectNode> objects) {
        if (node instanceof ObjectNode object) {
            objects.add(object);
        }
        node.forEach(child -> collect(child, objects));
    }
}
