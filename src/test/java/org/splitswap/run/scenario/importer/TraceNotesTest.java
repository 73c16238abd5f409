package org.splitswap.run.scenario.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.Operation;

class TraceNotesTest {
    @TempDir
    Path folder;

    @Test
    void memoryFromBeforeTheTraceIsSplitIntoWhatWasFreedAndWhatStayed() throws IOException {
        AllocationTrace trace = torch(
                "\"ts\": 3, \"args\": {\"Addr\": 8, \"Bytes\": -64, \"Total Allocated\": 7000}",
                "\"ts\": \"1\", \"args\": {\"Addr\": 8, \"Bytes\": 64, \"Total Allocated\": 9064}",
                "\"ts\": 2, \"args\": {\"Addr\": 99, \"Bytes\": -2000, \"Total Allocated\": 7064}");
        assertThat(trace.steps()).containsExactly(Operation.alloc("t1", 64), new Operation.Free("t1"));
        assertThat(trace.notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("left out 1 free", "2,000 bytes"),
                        note -> assertThat(note)
                                .contains("held 7,000 bytes from before the trace began until its end"));
    }

    @Test
    void aTraceThatBeginsWithNothingHeldHasNoNote() throws IOException {
        assertThat(torch("\"args\": {\"Addr\": 8, \"Bytes\": 64, \"Total Allocated\": 64}")
                        .notes())
                .isEmpty();
    }

    @Test
    void aFreeThatTheTraceMissedIsNoted() throws IOException {
        String allocation = "\"args\": {\"Addr\": 8, \"Bytes\": 64}";
        assertThat(torch(allocation, allocation).notes())
                .singleElement()
                .asString()
                .contains("added 1 free");
    }

    @Test
    void whatIsNoUsableTraceNamesItsCause() {
        assertThatThrownBy(() -> torch("\"args\": {\"Bytes\": 64}"))
                .hasMessageContaining("this profiler recorded no addresses");
        assertThatThrownBy(() -> read("t.json", "[{\"lat\": 1, \"lon\": 2}]"))
                .hasMessageContaining("neither GeoJSON nor");
    }

    @Test
    void aMallocLabTraceMayHaveComments() throws IOException {
        assertThat(read("t.rep", "# mine\na 0 8 # first\nf 0\n").steps())
                .containsExactly(Operation.alloc("p0", 8), new Operation.Free("p0"));
    }

    private AllocationTrace torch(String... events) throws IOException {
        return read(
                "t.json",
                Stream.of(events)
                        .map(event -> "{\"name\": \"[memory]\", " + event + "}")
                        .collect(Collectors.joining(",", "{\"traceEvents\": [", "]}")));
    }

    private AllocationTrace read(String name, String text) throws IOException {
        return AllocationTrace.read(Files.writeString(folder.resolve(name), text), Progress.NONE);
    }
}
