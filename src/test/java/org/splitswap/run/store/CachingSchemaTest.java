package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.caching.RecordedRuns;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;

class CachingSchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private Path saved(Run run) {
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(run), file);
        return file;
    }

    @Test
    void aRecordingReopensWithItsSegmentsAndLines() {
        Run run = RecordedRuns.outOfMemory(20);
        Run reopened = RunFiles.read(saved(run), Progress.NONE).run();
        for (int cursor = Trace.START; cursor <= run.trace().last(); cursor++) {
            assertThat(new Narrator(reopened).sentenceAt(cursor)).isEqualTo(new Narrator(run).sentenceAt(cursor));
        }
    }

    @Test
    void aStateBetweenASplitAndItsAllocationIsStoredWhole() {
        Run run = Runs.example("pytorch-loses");
        PoolView state = run.trace().stateAt(Runs.first(run, EventType.SPLIT)).pool();
        assertThat(PoolSchema.state(new Fields(PoolSchema.of(state))).holes())
                .hasSize(2)
                .isEqualTo(state.holes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            offset   | 7
            hole     | 1
            bytes    | 5
            cardFree | -1
            pool     | "medium"
            part     | {"offset": 0, "size": 99999999999}
            """)
    void aChangedFieldIsRefused(String field, String value) throws IOException {
        Path file = saved(Runs.example("pytorch-loses"));
        JsonNode run;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            run = JSON.readTree(in);
        }
        ((ObjectNode) run.get("events").findParents(field).get(0)).set(field, JSON.readTree(value));
        JSON.writeValue(new GZIPOutputStream(Files.newOutputStream(file)), run);
        assertThatThrownBy(() -> RunFiles.read(file, Progress.NONE)).isInstanceOf(BadInputException.class);
    }
}
