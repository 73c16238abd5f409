package org.splitswap.ui.panel;

import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.graph.GraphFigure;
import org.splitswap.show.figure.graph.GraphGeometry;
import org.splitswap.show.figure.graph.GraphLayout;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.control.Zoomable;
import org.splitswap.ui.model.Playback;

/**
 * The task graph. A click on a task selects it in every view. Until the user zooms, it is as large as its names need,
 * and at any size it keeps the current event's task in view.
 */
final class GraphPanel extends Panel implements Zoomable {
    private final FigureCanvas canvas;
    private Optional<GraphLayout> layout = Optional.empty();

    /** Where the graph was last drawn. */
    private Optional<GraphGeometry> drawn = Optional.empty();

    private boolean zoomedByUser;

    /** The task that the latest event was about, and whether the view has yet to go to it. */
    private int current;

    private boolean followCurrent;
    private FigureCanvas.Pointer dragged = new FigureCanvas.Pointer(0, 0, Optional.empty());

    GraphPanel(Playback playback, DoubleExpression scale) {
        super("graph", "Tasks");
        canvas = new FigureCanvas(playback, scale, viewpoint -> viewpoint, (sketch, area, viewpoint) -> {
            drawn = layout.map(places -> geometry(area, places));
            followCurrent = false;
            drawn.ifPresent(geometry -> GraphFigure.draw(sketch, viewpoint, geometry));
        });
        playback.onRun(run -> {
            layout = run.tasks().map(tasks -> GraphLayout.of(tasks.graph()));
            drawn = Optional.empty();
            zoomedByUser = false;
            current = layout.map(places -> places.columns().get(0).get(0)).orElse(0);
            status.setText(run.tasks().map(Summary::scheduler).orElse(""));
        });
        playback.onPicture(viewpoint -> viewpoint.task().ifPresent(task -> {
            current = task.index();
            followCurrent = true;
        }));
        canvas.accessibleTextProperty().bind(status.textProperty());
        canvas.onClick((pointer, event) -> playback.select(pointer.target()));
        canvas.setOnScroll(event -> {
            FigureCanvas.Pointer at = canvas.pointer(event.getX(), event.getY());
            zoom(geometry -> geometry.panned(event.getDeltaX(), 0)
                    .zoomed(Math.pow(STEP, event.getDeltaY() / NOTCH / 2), at.x(), at.y()));
        });
        canvas.setOnMousePressed(event -> dragged = canvas.pointer(event.getX(), event.getY()));
        canvas.setOnMouseDragged(event -> {
            FigureCanvas.Pointer now = canvas.pointer(event.getX(), event.getY());
            change(geometry -> geometry.panned(now.x() - dragged.x(), now.y() - dragged.y()));
            dragged = now;
        });
        header.getChildren().addAll(zoomButtons());
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
    }

    @Override
    public void zoomIn() {
        zoomBy(STEP);
    }

    @Override
    public void zoomOut() {
        zoomBy(1 / STEP);
    }

    @Override
    public void fit() {
        zoom(geometry -> GraphGeometry.whole(canvas.area(), geometry.layout()));
    }

    @Override
    public void pan(int direction) {
        change(geometry -> geometry.panned(-direction * geometry.plot().width() / 4, 0));
    }

    private GraphGeometry geometry(Rect area, GraphLayout places) {
        GraphGeometry whole = GraphGeometry.whole(area, places);
        GraphGeometry placed = drawn.filter(last -> last.bandColumns() == whole.bandColumns()
                        && (zoomedByUser || last.plot().equals(whole.plot())))
                .map(whole::like)
                .orElseGet(() -> whole.legible().showing(current));
        return followCurrent ? placed.showing(current) : placed;
    }

    private void zoomBy(double factor) {
        zoom(geometry -> geometry.zoomed(
                factor, geometry.plot().centreX(), geometry.plot().centreY()));
    }

    private void zoom(UnaryOperator<GraphGeometry> how) {
        zoomedByUser = true;
        change(how);
    }

    private void change(UnaryOperator<GraphGeometry> how) {
        drawn = drawn.map(how);
        canvas.repaint();
    }
}
