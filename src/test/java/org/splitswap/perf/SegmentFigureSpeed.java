package org.splitswap.perf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.SameRequests;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.PoolBars;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;

/** Each allocator's picture, and all of them side by side, with thousands of segments in use. The goal is 8 ms. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
public class SegmentFigureSpeed {
    private static final Rect AREA = new Rect(0, 0, 1060, 440);

    /** At half a megabyte each, they fill about 3,000 segments of 2M. */
    private static final int BLOCKS = 12_000;

    @Param({"buddy", "first-fit", "best-fit", "slab", "tlsf", "arena", "pytorch", "all"})
    public String allocator;

    private final Random random = new Random(1);
    private PoolComparison comparison;

    @Setup
    public void record() {
        List<Operation> steps = new ArrayList<>();
        IntStream.range(0, BLOCKS)
                .forEach(block -> steps.add(Operation.alloc("b" + block, 1 + random.nextInt((int) Sizes.M))));
        IntStream.range(0, BLOCKS / 3).forEach(block -> {
            steps.add(new Operation.Free("b" + 3 * block));
            steps.add(Operation.alloc("c" + block, 1 + random.nextInt(4096 << random.nextInt(8))));
        });
        comparison = PoolComparison.ofAllocators(SameRequests.ofSteps(
                Runs.scenario("{pool: {size: 16G, max-block: 2M}, steps: []}").withSteps(steps),
                allocator.equals("all") ? List.of(AllocatorKind.values()) : List.of(AllocatorKind.parse(allocator)),
                new Runner(Runs.NO_OPENCL),
                Progress.NONE));
    }

    @Benchmark
    public Figure build() {
        Sketch sketch = new Sketch();
        double operation = BLOCKS + random.nextDouble() * (comparison.operations() - BLOCKS);
        Run run = comparison.contenders().get(0).run();
        if (comparison.contenders().size() > 1) {
            new PoolBars(comparison, operation, Target.none(), Palette.LIGHT)
                    .draw(sketch, AREA, comparison.usualRange());
        } else {
            Viewpoint viewpoint = new Viewpoint(
                    run, run.trace().endOfStep((int) operation) + random.nextDouble(), Target.none(), Palette.LIGHT);
            AllocatorPictures.of(run).draw(sketch, AREA, viewpoint, Optional.empty());
        }
        return sketch.finish(AREA.width(), AREA.height());
    }
}
