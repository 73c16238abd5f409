package org.splitswap.ui.control;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import org.splitswap.ui.model.Display;

/** Sizes windows. */
public final class Windows {
    private static final double LEAST_WIDTH = 900;
    private static final double LEAST_HEIGHT = 600;

    private Windows() {}

    /**
     * Centres a window at a size, or at the screen's if that is less.
     */
    public static void size(Stage stage, double width, double height, double leastWidth, double leastHeight) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        place(
                stage,
                new Rectangle2D(
                        screen.getMinX() + (screen.getWidth() - width) / 2,
                        screen.getMinY() + (screen.getHeight() - height) / 2,
                        width,
                        height),
                leastWidth,
                leastHeight);
    }

    /** Puts the main window where it was last closed, and remembers where it is closed this time. */
    public static void restore(Stage stage, Display display) {
        List<Double> last = Stream.of("x", "y", "width", "height")
                .flatMap(name -> display.remembered(name).stream())
                .toList();
        if (last.size() == 4) {
            place(
                    stage,
                    new Rectangle2D(
                            last.get(0),
                            last.get(1),
                            Math.max(LEAST_WIDTH + 1, last.get(2)),
                            Math.max(LEAST_HEIGHT, last.get(3))),
                    LEAST_WIDTH,
                    LEAST_HEIGHT);
        } else {
            size(stage, 1600, 930, LEAST_WIDTH, LEAST_HEIGHT);
        }
        stage.setMaximized(display.remembered("maximized").orElse(0.0) > 0);
        stage.addEventHandler(
                WindowEvent.WINDOW_HIDING,
                event -> display.remember(
                        stage.isFullScreen()
                                ? Map.of()
                                : stage.isMaximized()
                                        ? Map.of("maximized", 1.0)
                                        : Map.of(
                                                "maximized",
                                                0.0,
                                                "x",
                                                stage.getX(),
                                                "y",
                                                stage.getY(),
                                                "width",
                                                stage.getWidth(),
                                                "height",
                                                stage.getHeight())));
    }

    /** Under some X11 window managers JavaFX loses a new window's size when its frame arrives, so this insists for the first moments. */
    private static void place(Stage stage, Rectangle2D wanted, double leastWidth, double leastHeight) {
        Rectangle2D screen = Screen.getScreensForRectangle(wanted).stream()
                .findFirst()
                .orElse(Screen.getPrimary())
                .getVisualBounds();
        Runnable resize = () -> {
            stage.setWidth(Math.min(wanted.getWidth(), screen.getWidth()));
            stage.setHeight(Math.min(wanted.getHeight(), screen.getHeight()));
            stage.setX(Math.max(screen.getMinX(), Math.min(wanted.getMinX(), screen.getMaxX() - stage.getWidth())));
            stage.setY(Math.max(screen.getMinY(), Math.min(wanted.getMinY(), screen.getMaxY() - stage.getHeight())));
        };
        resize.run();
        stage.setMinWidth(leastWidth);
        stage.setMinHeight(leastHeight);
        PauseTransition opening = new PauseTransition(Duration.seconds(2));
        stage.setOnShown(event -> opening.playFromStart());
        stage.widthProperty().subscribe(() -> {
            if (opening.getStatus() == Animation.Status.RUNNING && stage.getWidth() <= leastWidth) {
                Platform.runLater(resize);
            }
        });
    }
}
