package org.splitswap.run.scenario.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.splitswap.base.Sizes.M;
import static org.splitswap.run.scenario.importer.Pickles.BASE;
import static org.splitswap.run.scenario.importer.Pickles.entry;
import static org.splitswap.run.scenario.importer.Pickles.frame;
import static org.splitswap.run.scenario.importer.Pickles.hole;
import static org.splitswap.run.scenario.importer.Pickles.oom;
import static org.splitswap.run.scenario.importer.Pickles.segment;
import static org.splitswap.run.scenario.importer.Pickles.snapshot;
import static org.splitswap.run.scenario.importer.Pickles.used;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.PythonLine;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.narrate.Summary;

class SnapshotTest {
    @TempDir
    Path folder;

    /** Starts with 4M and 6M in a segment of 20M. It frees the 4M, takes 3M and 30M, and fails to get 12M. */
    private static Map<String, Object> failing() {
        return snapshot(
                List.of(
                        segment(0, List.of(hole(4 * M), used(6 * M, 10), hole(10 * M))),
                        segment(100 * M, List.of(used(30 * M, 30)))),
                List.of(
                        entry("free_requested", 0, 4 * M, 1),
                        entry("free_completed", 0, 4 * M, 1),
                        entry("alloc", 0, 3 * M, 20),
                        entry("segment_alloc", 100 * M, 30 * M, 30),
                        entry("alloc", 100 * M, 30 * M, 30),
                        oom(12 * M, M, 40),
                        entry("free_completed", 0, 3 * M, 1)));
    }

    @Test
    void itIsRewoundAndOpensAtItsFailure() throws IOException {
        SavedRun saved = open(failing());
        Run run = saved.run();
        assertThat(run.trace().stateAt(Trace.START).pool().blocks())
                .extracting(Block::extent)
                .containsExactly(new Extent(BASE, 4 * M), new Extent(BASE + 4 * M, 6 * M));
        assertThat(run.scenario().steps())
                .extracting(Operation::text)
                .containsExactly("free old1", "alloc t1 3M", "alloc t2 30M", "alloc t3 12M", "free t3", "free t1");
        assertThat(run.trace().get(saved.cursor()).event()).isInstanceOf(PoolEvent.OutOfMemory.class);
        assertThat(run.layout().size()).isEqualTo(51 * M);
        assertThat(String.join("\n", Summary.lines(run)))
                .contains(
                        "Out of memory at step 4: t3 (train.py:40 in step) asked for 12M, while 40M was allocated and 50M reserved.",
                        "10M was reserved but unallocated",
                        "30M  75%  train.py:30 in step (1 block)",
                        "predict 2 of 2");
    }

    @Test
    void aSavedRunNeedsNoFileAndStaysASnapshot() throws IOException {
        SavedRun saved = open(failing());
        Path file = folder.resolve("kept.splitswap");
        RunFiles.write(saved, file);
        Files.delete(folder.resolve("s.pickle"));
        Run reopened = obtain(file).run();
        assertThat(reopened.scenario().steps()).isEqualTo(saved.run().scenario().steps());
        assertThat(report(reopened)).isEqualTo(report(saved.run()));
        assertThat(new ObjectMapper().readTree(report(reopened)).path("snapshot"))
                .hasToString("{\"allocations\":2,\"predicted\":2}");
    }

    @Test
    void anotherAllocatorGetsTheSameRequestsOnTheSameCard() throws IOException {
        Scenario other = open(failing()).run().scenario().withAllocator(AllocatorKind.BEST_FIT);
        assertThat(other.snapshot()).isEmpty();
        assertThat(other.pool().size()).hasValue(51 * M);
        assertThat(other.steps()).extracting(Operation::text).startsWith("alloc old1 4M", "alloc old2 6M", "free old1");
    }

    @Test
    void aScenarioShowsItAsRecordedUnlessItGivesAPool() throws IOException {
        open(failing());
        Path file = folder.resolve("s.yaml");
        assertThat(ScenarioReader.parse("trace: s.pickle", file).snapshot()).isPresent();
        Scenario larger = ScenarioReader.parse("trace: s.pickle\npool: {allocator: pytorch, size: 1G}", file);
        assertThat(new RunSource.ToRun(larger)
                        .obtain(new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE)
                        .run()
                        .history()
                        .demand()
                        .failed())
                .isEmpty();
    }

    @Test
    void aLaterNeighbourTellsTheTrueSizeOfAnOlderBlock() throws IOException {
        long end = 5 * M + M / 2;
        Snapshot read = open(snapshot(
                        List.of(segment(0, List.of(hole(end), used(2 * M, 1), hole(18 * M - end)))),
                        List.of(entry("alloc", end, 2 * M, 1), entry("free_completed", 0, 5 * M, 1))))
                .run()
                .scenario()
                .snapshot()
                .orElseThrow();
        assertThat(read.start().blocks()).extracting(Block::size).containsExactly(end);
        assertThat(read.predicted()).isEqualTo(1);
    }

    @Test
    void segmentsThatWentBackAreThereAtTheStartAndASurpriseIsCounted() throws IOException {
        Run run = open(snapshot(
                        List.of(segment(0, List.of(hole(M), used(M, 1)))),
                        List.of(
                                entry("segment_free", 40 * M, 20 * M, 1),
                                entry("segment_free", 80 * M, 2 * M, 1),
                                entry("alloc", M, M, 1))))
                .run();
        assertThat(run.scenario().steps()).extracting(Operation::text).containsExactly("empty-cache", "alloc t1 1M");
        assertThat(run.history().peakReserved()).isEqualTo(24 * M);
        assertThat(run.scenario().snapshot().orElseThrow().predicted()).isZero();
    }

    @Test
    void expandableSegmentsGrowAndShrinkAsRecorded() throws IOException {
        Run run = open(snapshot(
                        List.of(segment(0, List.of(used(15 * M, 1), hole(5 * M)))),
                        List.of(
                                entry("segment_map", 0, 20 * M, 1),
                                entry("alloc", 0, 15 * M, 1),
                                entry("segment_map", 20 * M, 20 * M, 1),
                                entry("alloc", 15 * M, 24 * M, 2),
                                entry("free_completed", 15 * M, 24 * M, 2),
                                entry("segment_unmap", 20 * M, 20 * M, 3))))
                .run();
        assertThat(run.end().pool().segments()).containsExactly(new Extent(BASE, 20 * M));
        assertThat(run.history().peakAllocated()).isEqualTo(39 * M);
        assertThat(run.notes()).singleElement().asString().contains("expandable segments");
        assertThat(report(run)).contains("maps 20M more");
    }

    @Test
    void ofSeveralDevicesTheOneThatFailedIsShown() throws IOException {
        Map<String, Object> second = segment(40 * M, List.of(used(20 * M, 1)));
        second.put("device", 1);
        Run run = open(Map.of(
                        "segments",
                        List.of(segment(0, List.of(hole(2 * M))), second),
                        "device_traces",
                        List.of(
                                List.of(entry("alloc", 0, 8, 1), entry("free_completed", 0, 8, 1)),
                                List.of(oom(M, 0, 2)))))
                .run();
        assertThat(run.notes())
                .singleElement()
                .asString()
                .contains("2 devices; this is device 1, which ran out of memory");
        assertThat(run.layout().size()).isEqualTo(20 * M);
    }

    @Test
    void withNoHistoryItShowsTheMemoryWhenItWasTaken() throws IOException {
        SavedRun saved = open(List.of(segment(0, List.of(used(6 * M, 10), hole(14 * M)))));
        assertThat(saved.run().notes()).singleElement().asString().contains("no history");
        Path file = folder.resolve("kept.splitswap");
        RunFiles.write(saved, file);
        assertThat(String.join("\n", Summary.lines(obtain(file).run())))
                .contains("When the snapshot was taken, 6M was allocated and 20M reserved.", "train.py:10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ?? /v/site-packages/torch/functional.py /v/site-packages/einops/einops.py /u/model.py | /u/model.py
        C:\\v\\site-packages\\torch\\_tensor.py C:\\u\\train.py | C:\\u\\train.py
        /envs/torch/lib/python3.11/site-packages/torch/a.py /envs/torch/lib/python3.11/site-packages/peft/b.py | /envs/torch/lib/python3.11/site-packages/peft/b.py
        a.cpp /v/site-packages/torch/a.py /v/site-packages/torch/b.py | /v/site-packages/torch/a.py
        functional.py <ipython-input-3-ab> | <ipython-input-3-ab>
        """)
    void theLineThatAskedIsTheUsersOwn(String files, String asker) {
        assertThat(new PythonStacks()
                        .asker(Stream.of(files.split(" "))
                                .map(file -> frame(file, 1, "f"))
                                .toList()))
                .contains(new PythonLine(asker, 1, "f"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        8002636d6174680a70690a2e | names a Python class or function
        80048c046d6174688c027069932e | names a Python class or function
        80027d28 | cut short
        800258ffffff7f61612e | one text in it claims
        8002ff2e | 0xff is no opcode
        8002614e2e | do not fit together
        80024e2e | not a PyTorch memory snapshot
        504b0304 | torch.save
        68656c6c6f | not a Python pickle
        '' | it is empty
        """)
    void aBadPickleIsRefusedWithItsCause(String hex, String cause) throws IOException {
        Path file = Files.write(folder.resolve("bad.pickle"), HexFormat.of().parseHex(hex));
        assertThatThrownBy(() -> obtain(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("bad.pickle: ", cause);
    }

    @Test
    void aHistoryThatDoesNotLeadToTheSegmentsIsRefused() {
        assertThatThrownBy(() ->
                        open(snapshot(List.of(segment(0, List.of(hole(2 * M)))), List.of(entry("alloc", 0, 8, 1)))))
                .hasMessageContaining("the block at 0x7f0000000000 is allocated and never freed");
    }

    @Test
    void aChangedByteGivesARunOrAMessage() throws IOException {
        Path file = Pickles.write(folder.resolve("s.pickle"), failing());
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] changed = whole.clone();
            changed[random.nextInt(changed.length)] = (byte) random.nextInt(256);
            Files.write(file, changed);
            Throwable failure = catchThrowable(() -> Summary.lines(obtain(file).run()));
            if (failure != null) {
                assertThat(failure).isInstanceOf(BadInputException.class);
            }
        }
    }

    private SavedRun open(Object snapshot) throws IOException {
        return obtain(Pickles.write(folder.resolve("s.pickle"), snapshot));
    }

    private static SavedRun obtain(Path file) {
        return RunSource.open(file, OptionalLong.empty(), Progress.NONE)
                .obtain(new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE);
    }

    private static String report(Run run) {
        StringWriter text = new StringWriter();
        Report.write(run, new PrintWriter(text));
        return text.toString();
    }
}
