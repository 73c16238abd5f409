package org.splitswap.ui.panel;

import java.util.List;
import java.util.Optional;
import javafx.beans.binding.DoubleExpression;
import javafx.css.PseudoClass;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.memory.PoolGeometry;
import org.splitswap.show.figure.memory.PoolStatus;
import org.splitswap.show.figure.paper.AllocatorPictures;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.Tutor;

/** The pool. Until the user zooms, it follows each event down to blocks that are too small to see. */
public final class PoolPanel extends ZoomPanel {
    private final PoolEditor editor;
    private final ContextMenu offer = new ContextMenu();

    private final Tutor tutor;

    PoolPanel(Models models, DoubleExpression scale) {
        super("pool", "Memory pool", models.playback(), scale);
        editor = models.editor();
        tutor = models.tutor();
        canvas.minHeightProperty().bind(scale.multiply(PoolGeometry.LEAST_HEIGHT * 0.8));
        Tooltip measures = new Tooltip();
        status.setTooltip(measures);
        playback.onRun(run -> measures.setText(
                "Internal fragmentation: block sizes less the sizes asked for\nExternal fragmentation: 1 − largest free block / total free"
                        + (run.layout().allocator() == AllocatorKind.BUDDY
                                ? "\nRecoverable by compaction: 1 − largest free block / largest block that the free bytes could form"
                                : "")));
        playback.onRun(run -> chosen = Optional.empty());
        playback.onCursor((run, cursor) -> chosen = chosen.filter(range -> !range.equals(whole(run))));
        playback.onPicture(viewpoint -> {
            PoolStatus now = PoolStatus.of(viewpoint);
            status.setText(now.words());
            status.pseudoClassStateChanged(PseudoClass.getPseudoClass("warning"), now.isFragmented());
            canvas.setAccessibleText("Memory pool: " + status.getText());
        });
        canvas.setTips(pointer -> tutor.wantsAddress()
                ? addressAt(pointer).map(address -> "Click to put it here")
                : pointer.spot()
                        .map(spot -> spot.tip().get()
                                + (spot.target() instanceof Target.OfBlock && editor.editsInPlace()
                                        ? "\nClick to free it"
                                        : "")));
        canvas.onClick(this::click);
    }

    @Override
    void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        AllocatorPictures.of(viewpoint.run()).draw(sketch, area, viewpoint, chosen);
    }

    @Override
    Axis axis(Viewpoint viewpoint) {
        return AllocatorPictures.of(viewpoint.run()).axis(canvas.area(), viewpoint, chosen);
    }

    @Override
    Range limit(Range range, Run run) {
        return range.within(whole(run), 2.0 * run.layout().minBlock());
    }

    @Override
    double centre(Viewpoint viewpoint, Range range) {
        return viewpoint
                .event()
                .flatMap(event -> event instanceof PoolEvent change ? change.place() : Optional.empty())
                .map(extent -> (double) extent.offset())
                .filter(range::contains)
                .orElse(range.from() + range.length() / 2);
    }

    /** Shows the whole pool until the cursor next moves, and then follows events again. */
    @Override
    public void fit() {
        change(axis -> whole(playback.run().orElseThrow()));
    }

    private static Range whole(Run run) {
        return AllocatorPictures.of(run).whole(run);
    }

    private Optional<Long> addressAt(FigureCanvas.Pointer pointer) {
        double address = axis().valueAt(pointer.x());
        Range range = axis().range();
        return address >= range.from() && address < range.to() ? Optional.of((long) address) : Optional.empty();
    }

    private void click(FigureCanvas.Pointer pointer, MouseEvent event) {
        offer.hide();
        if (tutor.wantsAddress()) {
            addressAt(pointer).ifPresent(address -> tutor.answer(address.toString()));
        } else if (pointer.target() instanceof Target.OfExtent place) {
            change(axis -> new Range(place.extent().offset(), place.extent().end()));
        } else if (pointer.target() instanceof Target.OfBlock picked && editor.editsInPlace()) {
            editor.free(picked.block());
        } else {
            playback.select(pointer.target());
            if (pointer.target() instanceof Target.OfBlock picked) {
                offer.getItems()
                        .setAll(List.of(Controls.item(
                                "Free " + picked.block().name() + " in a copy of the pool",
                                () -> editor.free(picked.block()))));
                offer.show(canvas.getScene().getWindow(), event.getScreenX() + 8, event.getScreenY() + 8);
            }
        }
    }
}
