package org.splitswap.show.figure.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;

/** Runs of host loops, and their timelines as shapes. */
public final class LoopPictures {
    static final Rect AREA = new Rect(0, 0, 1000, 320);

    /** The usual loop, to be spoiled by replacing a piece of it. */
    private static final String WHOLE_SETS = new LoopSource.Bundled("whole-sets").text();

    private LoopPictures() {}

    /** {@code settings} are further keys of the pipeline, in flow style. */
    public static Run run(String settings) {
        return Runs.modelled("pipeline: {points: 200, kernel: grid, " + settings + "}");
    }

    /** The usual loop with one piece of its text replaced. */
    static Run spoiled(String piece, String replacement, int frames) {
        assertThat(WHOLE_SETS).contains(piece);
        return program(WHOLE_SETS.replace(piece, replacement), "frames: " + frames);
    }

    static Run program(String text, String settings) {
        return run("%s, %s, program: \"%s\"".formatted(settings, Runs.TEXTBOOK_TIMES, text.replace("\n", "\\n")));
    }

    public static Viewpoint at(Run run, int cursor) {
        return new Viewpoint(run, cursor, Target.none(), Palette.LIGHT).withByEvent(true);
    }

    public static Viewpoint atEnd(Run run) {
        return at(run, run.trace().last());
    }

    static Viewpoint hidden(Run run, int cursor) {
        return new Viewpoint(run, cursor, Target.none(), Palette.LIGHT, true, Marks.NONE, true);
    }

    public static int first(Run run, Predicate<Event> wanted) {
        return run.trace().next(Trace.START, wanted).orElseThrow();
    }

    static TimelineGeometry geometry(Viewpoint viewpoint) {
        return TimelineGeometry.of(AREA, viewpoint, TimelineGeometry.whole(viewpoint), true);
    }

    static Figure timeline(Viewpoint viewpoint) {
        return timeline(viewpoint, geometry(viewpoint));
    }

    static Figure timeline(Viewpoint viewpoint, TimelineGeometry geometry) {
        Sketch sketch = new Sketch();
        TimelineFigure.draw(sketch, viewpoint, geometry);
        return sketch.finish(AREA.width(), AREA.height());
    }

    static List<String> texts(Viewpoint viewpoint) {
        return Legibility.texts(timeline(viewpoint));
    }

    /** The spot of a command's own span. */
    static Figure.Spot spot(Viewpoint viewpoint, String command) {
        return timeline(viewpoint).spots().stream()
                .filter(spot -> spot.target() instanceof Target.OfSpan span
                        && span.subject().name().equals(command)
                        && viewpoint.eventAt(span.event()).orElseThrow() instanceof TaskEvent.Start)
                .findFirst()
                .orElseThrow();
    }

    /** Each line that a pen of some kind draws, as x and y in turn. */
    static List<float[]> lines(Figure figure, Predicate<Shape.Pen> wanted) {
        return figure.shapes().stream()
                .flatMap(shape -> shape instanceof Shape.Lines lines && lines.pen() != null && wanted.test(lines.pen())
                        ? lines.runs().stream()
                        : Stream.empty())
                .toList();
    }
}
