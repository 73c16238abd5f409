package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.Operations;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.history.History;
import org.splitswap.show.figure.history.HistoryFigure;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.model.Playback;

/** A row of memory for each operation so far. A click on an operation goes there. */
final class HistoryPanel extends ZoomPanel {
    HistoryPanel(Playback playback, DoubleExpression scale) {
        super("history", "History", playback, scale);
        canvas.minHeightProperty().bind(scale.multiply(HistoryFigure.LEAST_HEIGHT));
        playback.onRun(run -> chosen = Optional.empty());
        playback.onPicture(viewpoint -> {
            // Finding a long run's operations takes a while, which is spared until they are wanted.
            if (getScene() != null) {
                describe(viewpoint);
            }
        });
        sceneProperty()
                .subscribe(scene ->
                        playback.viewpoint().get().filter(any -> scene != null).ifPresent(this::describe));
        canvas.setTips(pointer -> tip(operationAt(pointer), pointer));
        canvas.onClick((pointer, event) -> {
            OptionalInt operation = operationAt(pointer);
            if (operation.isPresent()) {
                playback.run()
                        .ifPresent(run -> playback.jumpTo(Operations.of(run).cursorAfter(operation.getAsInt())));
            } else if (pointer.target() instanceof Target.OfExtent place) {
                change(axis -> new Range(place.extent().offset(), place.extent().end()));
            } else {
                playback.select(pointer.target());
            }
        });
    }

    /** The button that calls for a history. */
    static ToggleButton toggle(String id) {
        ToggleButton toggle = Controls.styled(Controls.named(id, new ToggleButton("History")), Styles.SMALL, "tight");
        toggle.setMinWidth(USE_PREF_SIZE);
        toggle.setTooltip(new Tooltip("A row of memory for each operation  (Y)"));
        return toggle;
    }

    /** The words for what is under the pointer, which may be an operation. */
    static Optional<String> tip(OptionalInt operation, FigureCanvas.Pointer pointer) {
        return pointer.spot().map(spot -> spot.tip().get() + (operation.isPresent() ? "\nClick to go there" : ""));
    }

    private OptionalInt operationAt(FigureCanvas.Pointer pointer) {
        return playback.viewpoint()
                .get()
                .map(viewpoint -> HistoryFigure.of(viewpoint).operationAt(canvas.area(), pointer.x(), pointer.y()))
                .orElse(OptionalInt.empty());
    }

    private void describe(Viewpoint viewpoint) {
        HistoryFigure figure = HistoryFigure.of(viewpoint);
        status.setText(RightToLeft.isolateIn(figure.history().status(figure.operation(), viewpoint.hidesFuture())));
        canvas.setAccessibleText("The pool after each operation. " + status.getText());
    }

    @Override
    void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        HistoryFigure figure = HistoryFigure.of(viewpoint);
        figure.draw(sketch, area, chosen.orElse(figure.history().usual()));
    }

    @Override
    Axis axis(Viewpoint viewpoint) {
        HistoryFigure figure = HistoryFigure.of(viewpoint);
        return figure.axisAt(canvas.area(), chosen.orElse(figure.history().usual()), 0);
    }

    @Override
    Range limit(Range range, Run run) {
        return range.within(History.of(run).whole(), 2.0 * run.layout().minBlock());
    }

    @Override
    double centre(Viewpoint viewpoint, Range range) {
        Operations operations = Operations.of(viewpoint.run());
        return operations
                .place((int) Math.ceil(operations.operationAt(viewpoint.position())))
                .map(block -> (double) block.offset())
                .filter(range::contains)
                .orElse(range.from() + range.length() / 2);
    }

    @Override
    public void fit() {
        change(axis -> History.of(playback.run().orElseThrow()).whole());
    }
}
