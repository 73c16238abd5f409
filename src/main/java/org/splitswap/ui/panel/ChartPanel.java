package org.splitswap.ui.panel;

import java.util.List;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.base.Sizes;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.memory.ChartFigure;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.model.Playback;

/** The pool's figures over the run. A click goes to a step. */
final class ChartPanel extends Panel {
    ChartPanel(Playback playback, DoubleExpression scale) {
        super("chart", "Pool over the run");
        FigureCanvas canvas = new FigureCanvas(
                playback,
                scale,
                viewpoint -> List.of(
                        viewpoint.run().trace(), viewpoint.cursor(), viewpoint.palette(), viewpoint.hidesFuture()),
                ChartFigure::draw);
        canvas.minHeightProperty().bind(scale.multiply(ChartFigure.LEAST_HEIGHT));
        canvas.onClick((pointer, event) -> playback.run().ifPresent(run -> {
            Axis axis = ChartFigure.axis(canvas.area(), run);
            if (axis.range().contains(axis.valueAt(pointer.x()))) {
                playback.goTo(run.trace().endOfStep((int) axis.valueAt(pointer.x())));
            }
        }));
        playback.onCursor((run, cursor) -> {
            long moved = run.trace().stateAt(cursor).pool().movedBytes();
            canvas.setAccessibleText("The pool over the run. Now: "
                    + Summary.poolUse(run.trace().stateAt(cursor).pool()));
            status.setText(moved == 0 ? "" : Sizes.format(moved) + " moved");
        });
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
    }
}
