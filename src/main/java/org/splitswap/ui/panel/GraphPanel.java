package org.splitswap.ui.panel;

import java.util.Optional;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.show.figure.graph.GraphFigure;
import org.splitswap.show.figure.graph.GraphLayout;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.model.Playback;

/** The task graph. A click on a task selects it in every view. */
final class GraphPanel extends Panel {
    private Optional<GraphLayout> layout = Optional.empty();

    GraphPanel(Playback playback, DoubleExpression scale) {
        super("graph", "Tasks");
        playback.onRun(run -> {
            layout = run.tasks().map(tasks -> GraphLayout.of(tasks.graph()));
            status.setText(run.tasks().map(Summary::scheduler).orElse(""));
        });
        FigureCanvas canvas = new FigureCanvas(
                playback,
                scale,
                viewpoint -> viewpoint,
                (sketch, area, viewpoint) ->
                        layout.ifPresent(places -> GraphFigure.draw(sketch, area, viewpoint, places)));
        canvas.accessibleTextProperty().bind(status.textProperty());
        canvas.onClick((pointer, event) -> playback.select(pointer.target()));
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
    }
}
