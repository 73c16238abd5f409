package org.splitswap.show.figure.timeline;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.DisplaySpans;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Refreshes;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;

/** What the marks on a pipeline's timeline mean: only those that a run has, and that a hidden future does not hide. */
public final class TimelineKeys {
    /** Takes the words of a key, and what draws its mark in a small rectangle. */
    @FunctionalInterface
    public interface Sink {
        void key(String words, Consumer<Rect> mark);
    }

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final Sink sink;
    private final ThinRows thin;

    public TimelineKeys(Sketch sketch, Viewpoint viewpoint, Sink sink) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.sink = sink;
        palette = viewpoint.palette();
        thin = ThinRows.of(viewpoint);
    }

    public void list(RingSettings ring) {
        colours(ring);
        if (ring.isPlainRing() || hasStallForSet()) {
            sink.key("stall: waits for a set", rect -> sketch.hatch(rect, palette.alert()));
        }
        sink.key(
                "idle",
                rect -> sketch.line(
                        new Pen(palette.muted(), 1, true), rect.x(), rect.centreY(), rect.right(), rect.centreY()));
        if (thin.sets() > 1) {
            sink.key(
                    "swap",
                    rect -> sketch.arrow(
                            Pen.solid(palette.text(), 2),
                            rect.right() - 5,
                            rect.y() - 2,
                            rect.right() - 5,
                            rect.bottom() + 2));
        }
        if (thin.gaps()) {
            filled("past the " + Times.format(ring.budgetNanos()) + " budget", palette.late());
        }
        if (WaitArrows.areUsual(viewpoint) && WaitArrows.hasAny(viewpoint.run())) {
            arrow("on the wait list", Pen.solid(palette.text(), 1.3));
        }
        if (hasAny(RunIndex.of(viewpoint.run()).troubles(viewpoint.run()).hazards())) {
            arrow("hazard: an order that nothing enforces", new Pen(palette.alert(), 2, true));
        }
        host();
        Refreshes.of(viewpoint.run()).ifPresent(this::display);
    }

    private void colours(RingSettings ring) {
        boolean byStage = LaneRows.of(viewpoint).by() == Rows.STAGE;
        if (!byStage) {
            boolean mixed = LaneRows.of(viewpoint).mixesStages();
            Stream.of(Stage.UPLOAD, Stage.COMPUTE, Stage.READBACK)
                    .forEach(stage -> filled(
                            stage.lane() + (mixed ? " (" + CommandLabels.initial(stage) + ")" : ""),
                            LaneRows.colourOf(stage, palette)));
        }
        String tags = CommandLabels.tagKey(viewpoint.run());
        if (!byStage && thin.sets() == 0) {
            sink.key(tags, rect -> {});
            return;
        }
        int sets =
                ring.program().isPresent() ? viewpoint.run().timeline().sets().size() : ring.sets();
        for (int set = 0; set < sets; set++) {
            filled("set " + SetBlock.letter(set) + (set == 0 ? " (" + tags + ")" : ""), palette.series(set));
        }
    }

    private boolean hasStallForSet() {
        return LaneRows.of(viewpoint).all().stream()
                .flatMap(row -> row.idle().spans().stream())
                .anyMatch(idle -> TimelineFigure.isScarce(idle.what().waited()));
    }

    private void host() {
        if (thin.host()) {
            sink.key(
                    "the host runs and issues",
                    rect -> sketch.box(rect.across(rect.right() - 7, rect.right() - 3), palette.muted(), null));
            if (hasAny(RunIndex.of(viewpoint.run()).allocations(viewpoint.run()))) {
                filled("it allocates", HostRow.allocating(palette));
            }
        }
    }

    private void display(Refreshes refreshes) {
        DisplaySpans display = viewpoint.run().timeline().display();
        sink.key(
                "a refresh of the simulated display (" + refreshes.words() + ")",
                rect -> sketch.line(
                        Pen.solid(palette.text(), 1.5),
                        rect.right() - 5,
                        rect.y() - 2,
                        rect.right() - 5,
                        rect.bottom() + 2));
        sink.key("shown again", rect -> {
            sketch.box(rect, palette.series(0), null);
            sketch.hatch(rect, palette.background());
        });
        if (refreshes.display().mode() == DisplaySettings.Mode.MAILBOX || hasAny(display.drops())) {
            sink.key(
                    "dropped",
                    rect -> DisplayRows.cross(
                            sketch, rect.right() - 6, rect.centreY(), Pen.solid(palette.alert(), 2.2)));
        }
        if (refreshes.display().mode() == DisplaySettings.Mode.IMMEDIATE) {
            sink.key("tear", rect -> DisplayRows.tear(sketch, rect.right() - 5, rect, palette, 1));
        }
    }

    private boolean hasAny(Track<?> track) {
        return !track.spans().isEmpty() && track.spans().get(0).startEvent() <= viewpoint.horizon();
    }

    private void arrow(String words, Pen pen) {
        sink.key(words, rect -> sketch.arrow(pen, rect.x(), rect.centreY(), rect.right(), rect.centreY()));
    }

    private void filled(String words, Colour colour) {
        sink.key(words, rect -> sketch.box(rect, colour, null));
    }
}
