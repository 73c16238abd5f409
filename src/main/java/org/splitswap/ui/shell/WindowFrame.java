package org.splitswap.ui.shell;

import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.control.Windows;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.guide.Navigator;
import org.splitswap.ui.learn.StartPage;

/** The window with nothing in it yet. The start page needs no more, so it is on screen before the rest is made. */
final class WindowFrame {
    final Stage stage;
    final BorderPane root = new BorderPane();
    final Scene scene;
    final Theme theme;

    private final Navigator navigator;
    private @Nullable StartPage startPage;

    WindowFrame(Stage stage, Guide guide) {
        this.stage = stage;
        navigator = guide.navigator();
        Windows.restore(stage, guide.models().display());
        // The font's size follows the scene's, so a scene with no size yet would be styled twice.
        scene = new Scene(root, stage.getWidth(), stage.getHeight());
        theme = new Theme(scene, guide.models().display());
        root.setMinSize(0, 0);
        if (navigator.page().get() == Navigator.Page.START) {
            root.setCenter(startPage());
        }
        stage.setTitle("SplitSwap");
        stage.setScene(scene);
    }

    StartPage startPage() {
        if (startPage == null) {
            startPage = new StartPage(navigator);
        }
        return startPage;
    }
}
