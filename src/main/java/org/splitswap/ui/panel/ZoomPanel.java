package org.splitswap.ui.panel;

import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.control.Zoomable;
import org.splitswap.ui.model.Playback;

/** A panel whose figure lies along an axis: the wheel zooms it, and dragging pans it. */
public abstract class ZoomPanel extends Panel implements Zoomable {

    final Playback playback;
    final FigureCanvas canvas;

    /** What the user has chosen to see, if anything. */
    Optional<Range> chosen = Optional.empty();

    private double draggedX;

    ZoomPanel(String id, String title, Playback playback, DoubleExpression scale) {
        super(id, title);
        this.playback = playback;
        canvas = new FigureCanvas(playback, scale, viewpoint -> viewpoint, this::draw);
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
        header.getChildren().addAll(zoomButtons());
        canvas.setOnScroll(event -> change(axis -> axis.range()
                .shifted(-event.getDeltaX() * axis.perPixel())
                .zoomed(
                        Math.pow(STEP, -event.getDeltaY() / NOTCH / 2),
                        axis.valueAt(canvas.pointer(event.getX(), 0).x()))));
        canvas.setOnMousePressed(
                event -> draggedX = canvas.pointer(event.getX(), 0).x());
        canvas.setOnMouseDragged(event -> {
            FigureCanvas.Pointer pointer = canvas.pointer(event.getX(), event.getY());
            if (!event.isStillSincePress()) {
                drag(pointer, pointer.x() - draggedX);
                draggedX = pointer.x();
            }
        });
    }

    abstract void draw(Sketch sketch, Rect area, Viewpoint viewpoint);

    abstract Axis axis(Viewpoint viewpoint);

    /** The nearest range that may be shown. */
    abstract Range limit(Range range, Run run);

    /** What zooming by key keeps in place. */
    abstract double centre(Viewpoint viewpoint, Range range);

    public final Axis axis() {
        return axis(playback.viewpoint().get().orElseThrow());
    }

    @Override
    public final void zoomIn() {
        zoom(1 / STEP);
    }

    @Override
    public final void zoomOut() {
        zoom(STEP);
    }

    @Override
    public final void pan(int direction) {
        change(axis -> axis.range().shifted(direction * axis.range().length() / 4));
    }

    void drag(FigureCanvas.Pointer pointer, double dx) {
        change(axis -> axis.range().shifted(-dx * axis.perPixel()));
    }

    public final void change(Function<Axis, Range> newRange) {
        playback.run().ifPresent(run -> chosen = Optional.of(limit(newRange.apply(axis()), run)));
        canvas.repaint();
    }

    private void zoom(double factor) {
        change(axis ->
                axis.range().zoomed(factor, centre(playback.viewpoint().get().orElseThrow(), axis.range())));
    }
}
