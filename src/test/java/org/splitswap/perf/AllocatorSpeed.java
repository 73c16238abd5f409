package org.splitswap.perf;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;

/**
 * Recording a pool under every allocator. The goals are twice buddy's time, and twelve times as long for ten times the
 * operations.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx3g")
@Warmup(iterations = 2)
@Measurement(iterations = 3)
public class AllocatorSpeed {
    @Param
    public AllocatorKind allocator;

    /** Operations, and the blocks that are live among them. */
    @Param({"100000/10000", "1000000/10000", "1000000/100000"})
    public String size;

    private Scenario scenario;

    /** The pool has room for an arena, which reuses nothing, so no request fails and no advice is sought. */
    @Setup
    public void write() {
        String[] counts = size.split("/", -1);
        Scenario churn = LongRuns.pool(Integer.parseInt(counts[0]), Integer.parseInt(counts[1]));
        scenario = churn.withPool(churn.pool().withSize(OptionalLong.of(16 * Sizes.G)))
                .withAllocator(allocator);
    }

    @Benchmark
    public int record() {
        Run run = LongRuns.run(scenario);
        if (!run.history().demand().failed().isEmpty()) {
            throw new IllegalStateException("a request failed, so this would time the advice");
        }
        return run.trace().size();
    }
}
