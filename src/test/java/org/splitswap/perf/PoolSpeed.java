package org.splitswap.perf;

import java.util.Locale;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One free at random and one allocation, in a pool that is about half full. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class PoolSpeed {
    @Param({"1000", "1000000"})
    public int liveBlocks;

    private ChurnedPool pool;

    @Setup
    public void fill() {
        pool = new ChurnedPool(liveBlocks);
    }

    @Benchmark
    public void freeAndAllocate() {
        pool.churn();
    }

    @TearDown
    public void report() {
        System.out.printf(Locale.ROOT, "%n%.1f nodes visited by a free and an allocation%n", pool.nodesPerChurn());
    }
}
