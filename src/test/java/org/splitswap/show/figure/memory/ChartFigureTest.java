package org.splitswap.show.figure.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;

class ChartFigureTest {
    @ParameterizedTest
    @CsvSource({
        "pytorch-loses, Reserved, 52M",
        "slab-loses, Pages taken, 16K",
        "arena-loses, Above the pointer, 724K",
        "buddy-exam, Allocated, 16 pages"
    })
    void eachAllocatorHasTheSeriesThatExplainIt(String example, String series, String atTheEnd) {
        Run run = Runs.example(example);
        Sketch sketch = new Sketch();
        ChartFigure.draw(
                sketch,
                new Rect(0, 0, 640, ChartFigure.LEAST_HEIGHT),
                new Viewpoint(run, run.trace().last(), Target.none(), Palette.LIGHT));
        Figure figure = sketch.finish(640, ChartFigure.LEAST_HEIGHT);
        assertThat(figure.shapes().stream()
                        .flatMap(shape -> shape instanceof Shape.Text text ? Stream.of(text.text()) : Stream.empty()))
                .containsSequence(series, atTheEnd);
        Legibility.check(figure, example);
    }

    @Test
    void theLinesDoNotGiveAwayAStepThatIsUnderWay() {
        assertThat(linesAtFirstEvent("alloc A 600K")).isEqualTo(linesAtFirstEvent("alloc A 1K"));
    }

    private static List<String> linesAtFirstEvent(String step) {
        Run run = Runs.modelled("{pool: {size: 1M}, steps: [" + step + "]}");
        Sketch sketch = new Sketch();
        ChartFigure.draw(
                sketch,
                new Rect(0, 0, 640, ChartFigure.LEAST_HEIGHT),
                new Viewpoint(run, 0, Target.none(), Palette.LIGHT, true, Marks.NONE));
        return sketch.finish(640, ChartFigure.LEAST_HEIGHT).shapes().stream()
                .flatMap(shape -> shape instanceof Shape.Lines lines ? lines.runs().stream() : Stream.empty())
                .map(Arrays::toString)
                .toList();
    }
}
