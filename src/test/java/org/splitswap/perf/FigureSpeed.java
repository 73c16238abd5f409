package org.splitswap.perf;

import java.util.Optional;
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
import org.splitswap.base.Counts;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.graph.GraphFigure;
import org.splitswap.show.figure.graph.GraphGeometry;
import org.splitswap.show.figure.graph.GraphLayout;
import org.splitswap.show.figure.history.HistoryFigure;
import org.splitswap.show.figure.map.MapFigure;
import org.splitswap.show.figure.memory.ChartFigure;
import org.splitswap.show.figure.memory.PoolFigure;
import org.splitswap.show.figure.memory.PoolGeometry;
import org.splitswap.show.figure.timeline.TimelineFigure;
import org.splitswap.show.figure.timeline.TimelineGeometry;

/** A seek, and each figure as the window builds it, at random places and zooms in a run of a million events. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
public class FigureSpeed {
    private static final Rect AREA = new Rect(0, 0, 1060, 320);

    @Param({
        "PIPELINE seek",
        "PIPELINE timeline",
        "PIPELINE map",
        "POOL seek",
        "POOL pool",
        "POOL history",
        "POOL chart",
        "TASKS seek",
        "TASKS timeline",
        "TASKS graph"
    })
    public String what;

    private final Random random = new Random(1);
    private Run run;
    private Optional<GraphLayout> layout;

    @Setup
    public void record() {
        run = LongRuns.run(LongRuns.valueOf(what.split(" ", 2)[0]).scenario(1_000_000));
        layout = run.tasks().map(tasks -> GraphLayout.of(tasks.graph()));
        System.out.println(Counts.of(run.trace().size(), "event"));
    }

    @Benchmark
    public Object build() {
        Viewpoint viewpoint = new Viewpoint(run, random.nextInt(run.trace().size()), Target.none(), Palette.LIGHT);
        Sketch sketch = new Sketch();
        double share = Math.pow(10, -random.nextInt(6));
        switch (what.split(" ", 2)[1]) {
            case "timeline" ->
                TimelineFigure.draw(
                        sketch,
                        viewpoint,
                        TimelineGeometry.of(
                                AREA,
                                viewpoint,
                                TimelineGeometry.whole(viewpoint).zoomed(share, viewpoint.timeNanos()),
                                true));
            case "pool" ->
                PoolFigure.draw(
                        sketch,
                        AREA,
                        viewpoint,
                        PoolGeometry.of(
                                AREA,
                                viewpoint,
                                Optional.of(PoolGeometry.whole(run.layout()).zoomed(share, 1e8))));
            case "map" -> new MapFigure(run.map().orElseThrow(), AREA, MapFigure.Zoom.WHOLE).draw(sketch, viewpoint);
            case "chart" -> ChartFigure.draw(sketch, AREA, viewpoint);
            case "history" -> {
                HistoryFigure history = HistoryFigure.of(viewpoint);
                history.draw(sketch, AREA, history.history().usual());
            }
            case "graph" -> GraphFigure.draw(sketch, viewpoint, GraphGeometry.whole(AREA, layout.orElseThrow()));
            default -> {
                return viewpoint.narrator().sentenceAt(viewpoint.cursor());
            }
        }
        return sketch.finish(AREA.width(), AREA.height());
    }
}
