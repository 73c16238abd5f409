package org.splitswap.show.figure.warp;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;

/** The source and the warp, side by side if both are narrow, and the key to both, for an export. */
public record WarpPage(Sketch sketch, Viewpoint viewpoint) {
    private static final int MOST_LINES = 16;
    private static final int FEWEST_LINES = 3;
    private static final double ROOMY = 400;
    private static final double LEAST = 290;
    private static final double GAP = 14;
    private static final double LEAST_WIDTH = 470;

    /** Draws them below the top of a column, and returns where they end. The figure gives up height before the source does. */
    public double draw(Rect top, double extraHeight) {
        SourceRows source = new SourceRows(sketch, viewpoint);
        if (WarpFigure.fitsBesideSource(viewpoint.run()) && source.width() + GAP + LEAST_WIDTH <= top.width()) {
            Rect both = top.band(top.y(), Math.max(LEAST, ROOMY + extraHeight));
            Rect code = both.across(both.x(), both.x() + source.width());
            source.draw(code.inset(0, 3));
            WarpFigure.draw(sketch, both.across(code.right() + GAP, both.right()), viewpoint);
            return both.bottom();
        }
        int wanted = Math.min(MOST_LINES, source.count());
        double total = wanted * SourceRows.ROW + ROOMY + extraHeight;
        int lines = Math.min(wanted, Math.max(FEWEST_LINES, (int) ((total - LEAST) / SourceRows.ROW)));
        Rect code = top.band(top.y(), lines * SourceRows.ROW);
        Rect figure = top.band(code.bottom() + GAP, Math.max(LEAST, total - code.height()));
        source.draw(code);
        WarpFigure.draw(sketch, figure, viewpoint);
        return figure.bottom();
    }

    /** Gives each key's words, and what draws its mark. They are the same for all the pictures of a run. */
    public void keys(BiConsumer<String, Consumer<Rect>> key) {
        Palette palette = viewpoint.palette();
        Trace<RunState> trace = viewpoint.run().trace();
        key.accept("active lane", rect -> sketch.box(rect, palette.series(0), null));
        key.accept("waiting", rect -> LaneRow.idle(sketch, rect, palette, Waiting.Reason.CONDITION_FALSE));
        key.accept("returned", rect -> LaneRow.idle(sketch, rect, palette, Waiting.Reason.FINISHED));
        if (trace.next(Trace.START, WarpEvent.Arrive.class::isInstance).isPresent()) {
            key.accept("at the barrier", rect -> LaneRow.idle(sketch, rect, palette, Waiting.Reason.AT_BARRIER));
        }
        for (Observer.Access kind : Observer.Access.values()) {
            if (trace.next(Trace.START, event -> event instanceof WarpEvent.Access access && access.kind() == kind)
                    .isPresent()) {
                key.accept(
                        Keywords.of(kind),
                        rect -> sketch.arrow(
                                Shape.Pen.solid(AccessBand.colour(kind, palette), 2),
                                rect.x(),
                                rect.centreY(),
                                rect.right(),
                                rect.centreY()));
            }
        }
        key.accept(
                "a sector that moves: 32 bytes",
                rect -> sketch.box(rect, palette.wash(), Shape.Pen.solid(palette.text(), 1.8)));
        if (!viewpoint
                .run()
                .trace()
                .stateAt(viewpoint.horizon())
                .group()
                .orElseThrow()
                .problems()
                .isEmpty()) {
            key.accept("problem", rect -> sketch.halo(rect.inset(1, 1), palette.alert()));
        }
        key.accept(
                viewpoint.hidesAny()
                        ? "Counts are modelled."
                        : "Counts are modelled; those beside the lines are of all warps.",
                rect -> {});
    }
}
