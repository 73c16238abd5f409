package org.splitswap.ui.panel;

import java.util.List;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.base.Sizes;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.memory.ChartFigure;
import org.splitswap.show.figure.memory.PoolStatus;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.model.Playback;

/** The pool's figures over the run. A click goes to a step. */
final class ChartPanel extends Panel {
    ChartPanel(Playback playback, DoubleExpression scale) {
        super("chart", "Pool over the run");
        FigureCanvas canvas = new FigureCanvas(
                playback,
                scale,
                viewpoint -> List.of(
                        viewpoint.run().trace(),
                        viewpoint.nearestCursor(),
                        viewpoint.palette(),
                        viewpoint.hidesFuture()),
                ChartFigure::draw);
        canvas.minHeightProperty().bind(scale.multiply(ChartFigure.LEAST_HEIGHT));
        canvas.onClick((pointer, event) -> playback.run().ifPresent(run -> {
            Axis axis = ChartFigure.axis(canvas.area(), run);
            if (axis.range().contains(axis.valueAt(pointer.x()))) {
                playback.goToStep((int) axis.valueAt(pointer.x()));
            }
        }));
        playback.onPicture(viewpoint -> {
            PoolStatus now = PoolStatus.of(viewpoint);
            long moved = now.pool().movedBytes();
            canvas.setAccessibleText("The pool over the run. Now: " + now.words());
            status.setText(moved == 0 ? "" : Sizes.format(moved) + " moved");
        });
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
    }
}
