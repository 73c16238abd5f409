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
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;

/** Recording a whole run, at two lengths. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 6)
@Measurement(iterations = 6)
public class RecordingSpeed {
    @Param
    public LongRuns kind;

    @Param({"100000", "1000000"})
    public int events;

    private Scenario scenario;

    @Setup
    public void write() {
        scenario = kind.scenario(events);
    }

    @Benchmark
    public Run record() {
        return LongRuns.run(scenario);
    }
}
