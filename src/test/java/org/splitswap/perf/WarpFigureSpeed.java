package org.splitswap.perf;

import java.util.Random;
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
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.warp.WarpFigure;

/** The warp view as the window builds it, at random places in a long record, and in the middle of an event. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
public class WarpFigureSpeed {
    private static final Rect AREA = new Rect(0, 0, 1060, 360);

    @Param({"8", "32", "64"})
    public int warp;

    private final Random random = new Random(1);
    private Run run;

    @Setup
    public void record() {
        run = Runs.modelled("""
                launch:
                  global: 256
                  local: 256
                  warp: %s
                  args: {data: {count: 4096, fill: random}}
                  source: |
                    __kernel void smooth(__global float *data) {
                        __local float near[512];
                        int i = get_local_id(0);
                        for (int turn = 0; turn < 64; turn++) {
                            near[2 * i] = data[16 * i + turn / 4];
                            barrier(CLK_LOCAL_MEM_FENCE);
                            if (i > 0 && near[2 * i] > 0.3f)
                                data[16 * i] = (near[2 * i - 2] + near[2 * i]) / 2;
                            barrier(CLK_LOCAL_MEM_FENCE);
                        }
                    }
                """.formatted(warp));
    }

    @Benchmark
    public Object build() {
        Sketch sketch = new Sketch();
        WarpFigure.draw(
                sketch,
                AREA,
                new Viewpoint(run, random.nextInt(run.trace().size()) - 0.25, Target.none(), Palette.LIGHT));
        return sketch.finish(AREA.width(), AREA.height());
    }
}
