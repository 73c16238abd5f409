package org.splitswap.ui.panel;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Playback;

/** Runs on one time axis. */
final class ComparePanel extends Panel {
    ComparePanel(Playback playback, Lab lab, DoubleExpression scale) {
        super("compare", "Comparison");
        FigureCanvas canvas = new FigureCanvas(
                playback,
                scale,
                viewpoint -> List.of(viewpoint.palette(), viewpoint.rows()),
                (sketch, area, viewpoint) -> lab.comparison()
                        .get()
                        .ifPresent(runs -> runs.in(viewpoint.palette(), Optional.empty())
                                .withRows(viewpoint.rows())
                                .draw(sketch, area)));
        lab.comparison().subscribe(comparison -> {
            status.setText(comparison
                    .map(runs -> runs.remark().isEmpty() ? runs.key() : runs.remark())
                    .orElse(""));
            canvas.setAccessibleText(comparison.stream()
                    .flatMap(runs -> runs.entrants().stream())
                    .map(one -> one.name() + ": " + one.statistics())
                    .collect(Collectors.joining(". ")));
            canvas.repaint();
        });
        header.getChildren().add(Controls.iconButton(Feather.X, "Stop comparing", lab::stopComparing));
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
    }
}
