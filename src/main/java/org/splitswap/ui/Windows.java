package org.splitswap.ui;

import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Sizes windows. */
final class Windows {
    private Windows() {}

    /**
     * Centres a window at a size, or at the screen's if that is less. Under some X11 window managers JavaFX loses a new
     * window's size when its frame arrives, so this insists for the first moments.
     */
    static void size(Stage stage, double width, double height, double leastWidth, double leastHeight) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Runnable resize = () -> {
            stage.setWidth(Math.min(width, screen.getWidth()));
            stage.setHeight(Math.min(height, screen.getHeight()));
            stage.setX(screen.getMinX() + (screen.getWidth() - stage.getWidth()) / 2);
            stage.setY(screen.getMinY() + (screen.getHeight() - stage.getHeight()) / 2);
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
