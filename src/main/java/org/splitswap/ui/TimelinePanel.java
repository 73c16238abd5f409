package org.splitswap.ui;

import java.util.Optional;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.input.MouseEvent;
import org.splitswap.figure.Axis;
import org.splitswap.figure.Look;
import org.splitswap.figure.Range;
import org.splitswap.figure.Rect;
import org.splitswap.figure.Sketch;
import org.splitswap.figure.Target;
import org.splitswap.figure.TimelineFigure;
import org.splitswap.figure.TimelineGeometry;
import org.splitswap.narrate.Summary;
import org.splitswap.run.Run;
import org.splitswap.run.Timeline;
import org.splitswap.ui.model.Playback;

/** The timeline. It scrolls to keep the cursor in view. */
final class TimelinePanel extends ZoomPanel {
    /** No driver's clock is finer than this. */
    private static final double SHORTEST_NANOS = 1000;

    private boolean draggingOverview;

    TimelinePanel(Playback playback, DoubleExpression scale) {
        super("timeline", "Timeline", playback, scale);
        playback.onRun(run -> {
            chosen = Optional.of(TimelineGeometry.opening(run.timeline()));
            status.setText(Summary.timeline(run));
            canvas.setAccessibleText("Timeline: " + status.getText());
            canvas.minHeightProperty()
                    .bind(scale.multiply(Math.min(340, TimelineGeometry.leastHeight(run.timeline()))));
        });
        playback.look()
                .addListener((property, old, now) -> now.filter(
                                look -> old.isEmpty() || old.get().position() != look.position())
                        .ifPresent(this::follow));
        canvas.addEventHandler(
                MouseEvent.MOUSE_PRESSED,
                event -> draggingOverview = playback.look()
                        .get()
                        .filter(look -> canvas.pointer(0, event.getY()).y()
                                > geometry(look).axis().plot().bottom())
                        .isPresent());
        canvas.onClick((pointer, event) -> playback.look().get().ifPresent(look -> click(pointer, look)));
    }

    @Override
    void draw(Sketch sketch, Rect area, Look look) {
        TimelineFigure.draw(sketch, look, geometry(look));
    }

    @Override
    Axis axis(Look look) {
        return geometry(look).axis();
    }

    @Override
    Range limit(Range range, Run run) {
        return range.within(TimelineGeometry.whole(run.timeline()), SHORTEST_NANOS);
    }

    @Override
    double centre(Look look, Range range) {
        return range.contains(look.timeNanos()) ? look.timeNanos() : range.from() + range.length() / 2;
    }

    @Override
    void fit() {
        chosen = Optional.empty();
        canvas.repaint();
    }

    @Override
    void drag(FigureCanvas.Pointer pointer, double dx) {
        if (draggingOverview) {
            centreOnOverview(pointer);
        } else {
            super.drag(pointer, dx);
        }
    }

    private TimelineGeometry geometry(Look look) {
        Timeline timeline = look.run().timeline();
        return TimelineGeometry.of(canvas.area(), timeline, chosen.orElse(TimelineGeometry.whole(timeline)), true);
    }

    /** Turns the page when the cursor leaves it, and keeps a little of what led there. */
    private void follow(Look look) {
        double now = look.timeNanos();
        chosen = chosen.map(range -> range.contains(now)
                ? range
                : limit(
                        range.shifted(now - range.from() - range.length() * (now > range.to() ? 0.25 : 0.75)),
                        look.run()));
    }

    private void click(FigureCanvas.Pointer pointer, Look look) {
        if (draggingOverview) {
            centreOnOverview(pointer);
            return;
        }
        playback.select(pointer.target());
        if (pointer.target() instanceof Target.OfSpan span) {
            playback.goTo(span.event());
        } else if (pointer.x() >= axis(look).plot().x()) {
            playback.goTo(look.run().trace().cursorAtTime((long) axis(look).valueAt(pointer.x())));
        }
    }

    private void centreOnOverview(FigureCanvas.Pointer pointer) {
        double at = geometry(playback.look().get().orElseThrow()).overview().valueAt(pointer.x());
        change(axis ->
                axis.range().shifted(at - axis.range().from() - axis.range().length() / 2));
    }
}
