package org.splitswap.ui;

import javafx.animation.AnimationTimer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleExpression;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.splitswap.base.Times;
import org.splitswap.figure.View;
import org.splitswap.run.Run;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.Session;

/** Puts the window together, and shows only the panels that a run needs. */
final class MainWindow {
    /** Everything is designed to fit this laptop's window, and grows with a larger one. */
    private static final double BASE_WIDTH = 1340;

    private static final double BASE_HEIGHT = 700;
    private static final double BASE_FONT = 13.5;

    private final Scene scene;
    private final SplitPane upper = new SplitPane();
    private final SplitPane panels = new SplitPane(upper);
    private final PoolPanel pool;
    private final MapPanel map;
    private final TimelinePanel timeline;

    MainWindow(Stage stage, Session session) {
        Theme.install();
        Playback playback = session.playback();
        PoolEditor editor = new PoolEditor(session);

        BorderPane root = new BorderPane();
        scene = new Scene(root);

        DoubleExpression scale =
                Bindings.createDoubleBinding(this::scale, scene.widthProperty(), scene.heightProperty());
        // With the window to itself, the pool is drawn larger for the back row.
        pool = new PoolPanel(
                playback,
                editor,
                scale.multiply(Bindings.when(Bindings.size(panels.getItems()).isEqualTo(1))
                        .then(1.3)
                        .otherwise(1)));
        map = new MapPanel(playback, scale);
        timeline = new TimelinePanel(playback, scale);
        Sidebar sidebar = new Sidebar(session, editor);
        Commands commands = new Commands(stage, session, editor, new Commands.Views(pool, timeline, sidebar));

        panels.setOrientation(Orientation.VERTICAL);
        upper.getItems().add(pool);
        root.setTop(new TopBar(session, commands));
        root.setLeft(sidebar);
        BorderPane.setMargin(sidebar, new Insets(0, 0, 0, 6));
        panels.setId("panels");
        root.setCenter(panels);
        root.setBottom(new NarrationBar(session, commands));
        root.styleProperty().bind(scale.map(factor -> "-fx-font-size: " + BASE_FONT * factor.doubleValue() + "px"));
        scene.getStylesheets().add(Theme.stylesheet());
        commands.listenTo(scene);
        playback.onRun(run -> {
            arrange(run);
            stage.setTitle(run.scenario().title() + " – SplitSwap");
        });
        animate(playback);
        stage.setTitle("SplitSwap");
        size(stage);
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

    private void arrange(Run run) {
        show(upper, map, View.MAP.suits(run), 0.6);
        show(panels, timeline, View.TIMELINE.suits(run), 0.51);
    }

    private static void show(SplitPane pane, Region second, boolean wanted, double divider) {
        if (!wanted) {
            pane.getItems().remove(second);
        } else if (!pane.getItems().contains(second)) {
            pane.getItems().add(second);
            pane.setDividerPositions(divider);
        }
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

    /** Under some X11 window managers JavaFX loses a new window's size when its frame arrives, so this insists at first. */
    private static void size(Stage stage) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Runnable resize = () -> {
            stage.setWidth(Math.min(1600, screen.getWidth()));
            stage.setHeight(Math.min(930, screen.getHeight()));
            stage.setX(screen.getMinX() + (screen.getWidth() - stage.getWidth()) / 2);
            stage.setY(screen.getMinY() + (screen.getHeight() - stage.getHeight()) / 2);
        };
        resize.run();
        stage.setMinWidth(900);
        stage.setMinHeight(600);
        Subscription insisting = stage.widthProperty().subscribe(() -> {
            if (stage.getWidth() <= stage.getMinWidth()) {
                Platform.runLater(resize);
            }
        });
        PauseTransition opening = new PauseTransition(Duration.seconds(2));
        opening.setOnFinished(event -> insisting.unsubscribe());
        stage.setOnShown(event -> opening.play());
    }
}
