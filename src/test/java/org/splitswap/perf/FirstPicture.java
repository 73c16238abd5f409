package org.splitswap.perf;

import com.sun.javafx.tk.RenderJob;
import com.sun.javafx.tk.Toolkit;
import java.util.Arrays;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.splitswap.cli.Main;

/**
 * The process that {@link StartSpeed} times. It opens a window, and prints a line once a certain label has been painted.
 * The arguments are that label's selector, how its text starts, and then either {@code bare} or SplitSwap's own.
 */
public final class FirstPicture implements Runnable {
    static final String BARE = "bare";

    private final Scene scene;
    private final String selector;
    private final String start;
    private boolean seen;

    private FirstPicture(Scene scene, String selector, String start) {
        this.scene = scene;
        this.selector = selector;
        this.start = start;
    }

    public static void main(String[] arguments) {
        Window.getWindows().addListener((ListChangeListener<Window>) change -> {
            Scene scene = change.getList().get(0).getScene();
            scene.addPostLayoutPulseListener(new FirstPicture(scene, arguments[0], arguments[1]));
        });
        if (arguments.length > 2 && arguments[2].equals(BARE)) {
            Platform.startup(() -> {
                Stage stage = new Stage();
                stage.setScene(new Scene(new Label("One label"), 640, 480));
                stage.show();
            });
        } else {
            Main.main(Arrays.copyOfRange(arguments, 2, arguments.length));
        }
    }

    /** The renderer does its jobs in turn, so one that is added after this pulse runs when the pulse has been painted. */
    @Override
    public void run() {
        if (!seen
                && scene.lookup(selector) instanceof Labeled label
                && !label.getText().isEmpty()
                && label.getText().startsWith(start)) {
            seen = true;
            Platform.runLater(
                    () -> Toolkit.getToolkit().addRenderJob(new RenderJob(() -> System.out.println("painted"))));
        }
    }
}
