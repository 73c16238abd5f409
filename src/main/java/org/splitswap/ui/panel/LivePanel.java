package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.beans.binding.DoubleExpression;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.engine.Live;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Timeline;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.map.MapFigure;
import org.splitswap.show.figure.timeline.TimelineFigure;
import org.splitswap.show.figure.timeline.TimelineGeometry;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Playback;

/** A running pipeline: its map, which the user drags and zooms, over a scrolling timeline. */
final class LivePanel extends Panel {
    /** The picture is renewed this often. More would take a small machine's cores from the pipeline that it shows. */
    private static final Duration RENEWAL = Duration.millis(80);

    /** The timeline shows so many periods. */
    private static final int FRAMES_SHOWN = 9;

    private static final double MOST_ZOOM = 64;

    /** The glimpses have a cursor of their own, so that the rest of the window is not rebuilt for each. */
    private final Playback glimpses = new Playback();

    private final Label picked = Controls.named("picked", new Label());
    private final FigureCanvas map;
    private MapFigure.Zoom zoom = MapFigure.Zoom.WHOLE;
    private FigureCanvas.Pointer dragged = new FigureCanvas.Pointer(0, 0, Optional.empty());

    LivePanel(Playback playback, Lab lab, DoubleExpression scale) {
        super("live", "Live");
        playback.viewpoint().subscribe(viewpoint -> glimpses.setStyle(playback.palette(), false));
        map = new FigureCanvas(
                glimpses,
                scale,
                viewpoint -> viewpoint,
                (sketch, area, viewpoint) -> figure(viewpoint, area).draw(sketch, viewpoint));
        FigureCanvas timeline = new FigureCanvas(glimpses, scale, viewpoint -> viewpoint, LivePanel::drawTimeline);
        glimpses.onRun(run -> {
            status.setText(Summary.rate(run));
            timeline.setMinHeight(scale.get() * Math.min(300, 1.25 * TimelineGeometry.leastHeight(run.timeline())));
        });
        map.setOnMousePressed(event -> dragged = map.pointer(event.getX(), event.getY()));
        map.setOnMouseDragged(event -> glimpses.viewpoint().get().ifPresent(viewpoint -> {
            FigureCanvas.Pointer now = map.pointer(event.getX(), event.getY());
            MapFigure figure = figure(viewpoint, map.area());
            lab.live()
                    .get()
                    .ifPresent(live -> live.panBy(
                            figure.localX(now.x()) - figure.localX(dragged.x()),
                            figure.localY(now.y()) - figure.localY(dragged.y())));
            dragged = now;
        }));
        map.setOnScroll(event -> glimpses.viewpoint().get().ifPresent(viewpoint -> {
            FigureCanvas.Pointer at = map.pointer(event.getX(), event.getY());
            zoom = figure(viewpoint, map.area())
                    .zoomedAbout(
                            at.x(), at.y(), Math.min(MOST_ZOOM, zoom.factor() * Math.pow(1.3, event.getDeltaY() / 40)));
        }));
        map.onClick((pointer, event) -> glimpses.viewpoint()
                .get()
                .flatMap(viewpoint -> figure(viewpoint, map.area()).clusterAt(viewpoint, pointer.x(), pointer.y()))
                .ifPresent(name -> picked.setText("Picked: " + RightToLeft.isolate(name))));

        javafx.animation.Timeline renew = new javafx.animation.Timeline(new KeyFrame(
                RENEWAL,
                event -> lab.live()
                        .get()
                        .flatMap(Live::takeGlimpse)
                        .ifPresent(run -> glimpses.show(run, run.trace().last()))));
        renew.setCycleCount(Animation.INDEFINITE);
        lab.live().subscribe(live -> {
            zoom = MapFigure.Zoom.WHOLE;
            picked.setText("Drag the points, zoom with the wheel, click a cluster");
            status.setText("starting…");
            live.ifPresentOrElse(running -> renew.play(), renew::stop);
        });
        Button pause = Controls.styled(
                Controls.named("pause-live", new Button("Pause and step")), Styles.ACCENT, Styles.SMALL);
        pause.setMinWidth(USE_PREF_SIZE);
        pause.setOnAction(event -> lab.toggleLive());
        header.getChildren().add(pause);
        VBox.setVgrow(map, Priority.ALWAYS);
        getChildren().addAll(picked, map, timeline);
    }

    private MapFigure figure(Viewpoint viewpoint, Rect area) {
        return new MapFigure(viewpoint.run().map().orElseThrow(), area, zoom);
    }

    private static void drawTimeline(Sketch sketch, Rect area, Viewpoint viewpoint) {
        Timeline timeline = viewpoint.run().timeline();
        double end = TimelineGeometry.whole(viewpoint).to();
        double length = timeline.stats()
                .map(FrameStats::periodNanos)
                .filter(period -> period > 0)
                .map(period -> (double) period * FRAMES_SHOWN)
                .orElse(end);
        TimelineFigure.draw(
                sketch,
                viewpoint,
                TimelineGeometry.of(
                        area, viewpoint, new Range(Math.max(0, end - length), Math.max(end, length)), false));
    }
}
