package org.splitswap.perf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.importer.Pickles;
import org.splitswap.run.scenario.yaml.Scenarios;

/** Opening a PyTorch snapshot of about 100 MB within a heap of 2 GB. No two entries share a frame, which is the worst case. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgs = "-Xmx2g")
@Warmup(iterations = 0)
@Measurement(iterations = 3)
public class SnapshotSpeed {
    private static final int REQUESTS = 270_000;
    private static final int LIVE_BLOCKS = 4_096;

    private Path file;

    @Setup
    public void write() throws IOException {
        List<Map<String, Object>> history = new ArrayList<>();
        for (int request = 0; request < REQUESTS + LIVE_BLOCKS; request++) {
            long offset = request % LIVE_BLOCKS * 2 * Sizes.M;
            if (request >= LIVE_BLOCKS) {
                history.add(Pickles.entry("free_requested", offset, 2 * Sizes.M, request % 500));
                history.add(Pickles.entry("free_completed", offset, 2 * Sizes.M, request % 500));
            }
            if (request < REQUESTS) {
                history.add(Pickles.entry("alloc", offset, 2 * Sizes.M, request % 500));
            }
        }
        file = Files.createTempFile("snapshot", ".pickle");
        Pickles.write(
                file,
                Pickles.snapshot(
                        List.of(Pickles.segment(0, List.of(Pickles.hole(LIVE_BLOCKS * 2 * Sizes.M)))), history));
        System.out.println("The snapshot has " + Sizes.format(Files.size(file)) + ".");
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Run open() {
        return LongRuns.run(Scenarios.open(file, OptionalLong.empty(), Progress.NONE));
    }
}
