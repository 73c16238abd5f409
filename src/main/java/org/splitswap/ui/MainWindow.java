package org.splitswap.ui;

import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleExpression;
import javafx.geometry.Insets;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import org.splitswap.base.Times;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.Workbench;

/** Puts the window together. */
final class MainWindow {
    /** Everything is designed to fit this laptop's window, and grows with a larger one. */
    private static final double BASE_WIDTH = 1340;

    private static final double BASE_HEIGHT = 700;
    private static final double BASE_FONT = 13.5;

    private final Scene scene;

    MainWindow(Stage stage, Workbench workbench) {
        Theme.install();
        Playback playback = workbench.playback();
        PoolEditor editor = new PoolEditor(workbench);
        Lab lab = new Lab(workbench);

        BorderPane root = new BorderPane();
        scene = new Scene(root);

        DoubleExpression scale =
                Bindings.createDoubleBinding(this::scale, scene.widthProperty(), scene.heightProperty());
        Panels panels = new Panels(playback, editor, lab, scale);
        Sidebar sidebar = new Sidebar(workbench, editor, lab);
        Commands commands = new Commands(stage, workbench, editor, lab, panels, sidebar);

        root.setTop(new TopBar(workbench, commands));
        root.setLeft(sidebar);
        BorderPane.setMargin(sidebar, new Insets(0, 0, 0, 6));

        root.setCenter(panels);
        root.setBottom(new NarrationBar(workbench, lab, commands));
        root.styleProperty().bind(scale.map(factor -> "-fx-font-size: " + BASE_FONT * factor.doubleValue() + "px"));
        scene.getStylesheets().add(Theme.stylesheet());
        commands.listenTo(scene);
        playback.onRun(run -> stage.setTitle(run.scenario().title() + " – SplitSwap"));
        animate(playback);
        stage.setTitle("SplitSwap");
        Windows.size(stage, 1600, 930, 900, 600);
        stage.setScene(scene);
        panels.requestFocus();
    }

    /** Runs something once the window has had time to find its size, lay itself out and paint. */
    void whenPainted(Runnable action) {
        new AnimationTimer() {
            private int pulses;

            @Override
            public void handle(long now) {
                if (++pulses == 30) {
                    stop();
                    Platform.runLater(action);
                }
            }
        }.start();
    }

    /** In steps of a twentieth, so that dragging the window's edge does not restyle it at every pixel. */
    private double scale() {
        double fit = Math.min(scene.getWidth() / BASE_WIDTH, scene.getHeight() / BASE_HEIGHT);
        return Math.max(0.85, Math.min(2, Math.floor(fit * 20) / 20));
    }

    /** Ticks only while something moves, so a paused window costs nothing. */
    private static void animate(Playback playback) {
        AnimationTimer timer = new AnimationTimer() {
            private long previous;

            @Override
            public void start() {
                previous = System.nanoTime();
                super.start();
            }

            @Override
            public void handle(long pulse) {
                long now = System.nanoTime();
                // A slow frame slows the animation down. It must not skip it.
                playback.tick(Math.min(0.1, (double) (now - previous) / Times.SECOND));
                previous = now;
            }
        };
        playback.moving().subscribe(moving -> {
            if (moving) {
                timer.start();
            } else {
                timer.stop();
            }
        });
    }
}
