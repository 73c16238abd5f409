package org.splitswap.ui.panel;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.run.into.StepTarget;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.map.MapFigure;
import org.splitswap.show.figure.map.Scan;
import org.splitswap.show.figure.timeline.SetsFigure;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.into.OwnKernelLine;
import org.splitswap.ui.into.StepIn;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;

/** The frame on screen and the sets. They are two canvases, so that a swap does not redraw 20,000 points as it moves. */
final class MapPanel extends Panel {
    private final Playback playback;
    private final FigureCanvas map;

    MapPanel(Models models, StepIn stepIn, DoubleExpression scale) {
        super("map", "Clusters");
        playback = models.playback();
        map = new FigureCanvas(
                playback,
                scale,
                viewpoint -> List.of(
                        viewpoint.run().trace(),
                        viewpoint.nearest().ring().shown(),
                        Scan.of(viewpoint),
                        viewpoint.selection(),
                        viewpoint.palette(),
                        MapFigure.pickShown(viewpoint)),
                (sketch, area, viewpoint) -> viewpoint
                        .run()
                        .map()
                        .ifPresent(
                                points -> new MapFigure(points, area, MapFigure.Zoom.WHOLE).draw(sketch, viewpoint)));
        FigureCanvas sets = new FigureCanvas(
                playback,
                scale,
                viewpoint -> viewpoint,
                (sketch, area, viewpoint) -> new SetsFigure(sketch, area, viewpoint).draw());
        sets.minHeightProperty().bind(scale.multiply(SetsFigure.HEIGHT + 4));
        sets.prefHeightProperty().bind(sets.minHeightProperty());
        // Beside a kernel that is being written, the labels need the room.
        BooleanExpression explained =
                BooleanExpression.booleanExpression(playback.viewpoint().map(any -> playback.shows(Detail.SETS)));
        sets.visibleProperty()
                .bind(explained.and(models.display().writingKernel().not()));
        sets.managedProperty().bind(sets.visibleProperty());
        sets.onClick((pointer, event) -> playback.select(pointer.target()));
        map.onClick((pointer, event) -> {
            playback.select(targetAt(pointer));
            if (event.getClickCount() == 2) {
                pointAt(pointer).ifPresent(stepIn::stepInto);
            }
        });
        map.setTips(pointer -> pointer.spot().map(spot -> spot.tip().get()).or(() -> tip(pointer)));
        playback.viewpoint()
                .subscribe(viewpoint -> status.setText(viewpoint
                        .filter(shown -> shown.run().map().isPresent())
                        .map(MapFigure::status)
                        .orElse("")));
        map.accessibleTextProperty().bind(status.textProperty());
        VBox.setVgrow(map, Priority.ALWAYS);
        getChildren().addAll(map, new OwnKernelLine(models, stepIn), sets);
    }

    private Optional<String> tip(FigureCanvas.Pointer pointer) {
        Optional<String> name = targetAt(pointer) instanceof Target.OfCluster cluster
                ? playback.run()
                        .flatMap(Run::map)
                        .map(points -> points.atlas().names().get(cluster.label()) + "\n")
                : Optional.empty();
        return pointAt(pointer)
                .map(target -> name.orElse("") + "Double-click to follow the nearest point through the kernel");
    }

    /** The point that is drawn nearest to the pointer, in the frame on screen or else in the first. */
    private Optional<StepTarget> pointAt(FigureCanvas.Pointer pointer) {
        return playback.viewpoint()
                .get()
                .flatMap(viewpoint -> viewpoint
                        .run()
                        .map()
                        .flatMap(points -> new MapFigure(points, map.area(), MapFigure.Zoom.WHOLE)
                                .pointAt(viewpoint, pointer.x(), pointer.y()).stream()
                                        .mapToObj(point -> StepTarget.ofPoint(
                                                viewpoint
                                                        .nearest()
                                                        .ring()
                                                        .shown()
                                                        .map(shown -> shown.frame())
                                                        .orElseGet(() -> StepTarget.firstFrame(viewpoint.run())),
                                                point))
                                        .findFirst()));
    }

    private Target targetAt(FigureCanvas.Pointer pointer) {
        OptionalInt feature = playback.run()
                .flatMap(Run::map)
                .map(points ->
                        new MapFigure(points, map.area(), MapFigure.Zoom.WHOLE).featureAt(pointer.x(), pointer.y()))
                .orElse(OptionalInt.empty());
        return feature.isPresent() ? new Target.OfCluster(feature.getAsInt()) : pointer.target();
    }
}
