package org.splitswap.ui.warp;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.warp.WarpFigure;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.Panel;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Tutor;

/** The warp view. A click follows a lane, goes to a warp, or picks lanes as the answer to a question. */
public final class WarpPanel extends Panel {
    /** The figure grows with the room that it has, from this size on. */
    private static final double ROOMY_WIDTH = 470;

    /** A wide warp lies under its source, and has less height. */
    private static final double ROOMY_HEIGHT = 360;

    private static final double WIDE_HEIGHT = 300;
    private static final double LANE_WIDTH = 28;

    /** The most that it outgrows the window's other text. */
    private static final double LARGEST = 1.3;

    private final Playback playback;
    private final Tutor tutor;
    private final WarpStepper stepper;

    public WarpPanel(Models models, WarpStepper stepper, DoubleExpression wantedScale) {
        super("warp", "Warp");
        this.stepper = stepper;
        playback = models.playback();
        tutor = models.tutor();
        DoubleProperty scale = new SimpleDoubleProperty(1);
        FigureCanvas canvas = new FigureCanvas(playback, scale, viewpoint -> viewpoint, (sketch, area, viewpoint) -> {
            if (viewpoint.run().launch().isPresent() && area.height() >= WarpFigure.LEAST_HEIGHT) {
                WarpFigure.draw(sketch, area, viewpoint);
            }
        });
        scale.bind(Bindings.createDoubleBinding(
                () -> scaleOf(
                        canvas.getWidth(),
                        canvas.getHeight(),
                        playback.run()
                                .flatMap(Run::launch)
                                .map(launch -> launch.range().warp())
                                .orElse(1),
                        wantedScale.get()),
                canvas.widthProperty(),
                canvas.heightProperty(),
                wantedScale,
                playback.viewpoint()));
        canvas.setTips(pointer -> pointer.spot().map(spot -> spot.tip().get() + invitation(spot.target())));
        canvas.onClick((pointer, event) -> click(pointer.target()));
        MenuButton scopes = scopes();
        Consumer<Viewpoint> describe = viewpoint -> viewpoint.run().launch().ifPresent(launch -> {
            status.setText(WarpFigure.status(viewpoint));
            Controls.show(scopes, viewpoint.shows(Detail.FIGURES));
            if (viewpoint.progress() == 1) {
                canvas.setAccessibleText(WarpFigure.describe(viewpoint));
            }
        });
        playback.onPicture(describe);
        playback.viewpoint().get().ifPresent(describe);
        header.getChildren().add(scopes);
        VBox.setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
    }

    private static double scaleOf(double width, double height, int lanes, double wanted) {
        // Where a wide warp is cramped, its labels thin out and do not shrink.
        double across = Math.min(width / ROOMY_WIDTH, Math.max(1, width / (Math.min(lanes, 32) * LANE_WIDTH)));
        double down = height / (width > 2 * height ? WIDE_HEIGHT : ROOMY_HEIGHT);
        return Math.max(0.5, Math.floor(20 * Math.min(Math.min(across, down), wanted * LARGEST)) / 20);
    }

    private MenuButton scopes() {
        Function<WarpStepper.Scope, String> words = scope -> switch (scope) {
            case GROUP -> "Step all warps";
            case WARP -> "Step this warp";
            case LANE -> "Step this lane";
        };
        MenuButton menu = Controls.named("step-scope", new MenuButton());
        menu.textProperty().bind(stepper.scope().map(words));
        menu.setMinWidth(USE_PREF_SIZE);
        menu.setTooltip(
                new Tooltip("Where Page Down and Page Up stop. Click a lane to choose it, and with it its warp."));
        Stream.of(WarpStepper.Scope.values())
                .forEach(scope -> menu.getItems()
                        .add(Controls.item(
                                words.apply(scope), () -> stepper.scope().set(scope))));
        return menu;
    }

    private String invitation(Target target) {
        if (target instanceof Target.OfLane) {
            return tutor.wantsLanes() ? "\nClick to pick it, or to put it back" : "\nClick to follow this lane";
        }
        return target instanceof Target.OfWarp ? "\nClick to go to this warp" : "";
    }

    private void click(Target target) {
        Viewpoint shown = playback.viewpoint().get().orElseThrow();
        if (tutor.wantsLanes()) {
            if (target instanceof Target.OfLane lane) {
                long picked = shown.selection() instanceof Target.OfLanes some ? some.lanes() : 0;
                playback.select(new Target.OfLanes(picked
                        ^ (1L
                                << lane.localId()
                                        % shown.run()
                                                .launch()
                                                .orElseThrow()
                                                .range()
                                                .warp())));
            }
        } else if (target instanceof Target.OfWarp warp) {
            stepper.goToWarp(warp.warp());
        } else {
            playback.select(target.equals(shown.selection()) ? Target.none() : target);
        }
    }
}
