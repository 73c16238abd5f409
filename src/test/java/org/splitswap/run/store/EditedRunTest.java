package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;

/** A saved run that was edited is refused when it is opened, and not when some view trips over it. */
class EditedRunTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1/failures   | lane      | ""                  | a lane with no name
            1/failures   | timeNanos | 9223372036854775807 | an impossible time
            1/failures   | nanos     | -5                  | an impossible time
            1/own-data   | label     | -1                  | a cluster that is not on the map
            1/own-data   | features  | []                  | a cluster that is not on the map
            2/hazards    | line      | 13                  | a line that is not in the host loop
            2/hazards    | call      | 99                  | a call that comes nowhere before it
            2/hazards    | scope     | 99                  | as many variables as it says
            2/hazards    | access    | "read"              | a hazard with no command
            2/one-engine | queues    | ["q"]               | a queue that the host loop did not make
            2/one-engine | parts     | 65                  | more parts than a buffer can have
            2/tearing    | scanned   | 1.5                 | a tear that is not on the screen
            2/tearing    | scenario  | "pipeline: {}"      | a display that is not in the scenario
            """)
    void theLastFieldOfANameIsChanged(String name, String field, String value, String message) throws IOException {
        JsonNode run;
        try (InputStream in = new GZIPInputStream(
                Files.newInputStream(Path.of("src/test/resources/version-" + name + RunFiles.ENDING)))) {
            run = JSON.readTree(in);
        }
        List<JsonNode> holders = run.findParents(field);
        ((ObjectNode) holders.get(holders.size() - 1)).set(field, JSON.readTree(value));
        Path file = folder.resolve("edited.splitswap");
        JSON.writeValue(new GZIPOutputStream(Files.newOutputStream(file)), run);

        assertThatThrownBy(() -> RunFiles.read(file, Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("this saved run is damaged", message);
    }
}
