package org.splitswap.perf;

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
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;

/** Tracing a work-group of eight warps, at two lengths that both fit a trace. The longer should take four times as long. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 6)
@Measurement(iterations = 6)
public class TraceSpeed {
    @Param({"500", "2000"})
    public int rounds;

    private Scenario scenario;

    @Setup
    public void write() {
        scenario = Runs.scenario("""
        launch:
          global: 256
          local: 256
          args: {sums: {count: 256}, rounds: %s}
          source: |
            __kernel void add(__global int *sums, int rounds) {
                for (int k = 0; k < rounds; k++) {
                    sums[get_global_id(0)] += k;
                    if (k %% 64 == 0) barrier(CLK_GLOBAL_MEM_FENCE);
                }
            }
        """.formatted(rounds));
    }

    @Benchmark
    public Run trace() {
        return LongRuns.run(scenario);
    }
}
