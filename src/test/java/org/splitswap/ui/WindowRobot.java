package org.splitswap.ui;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.stage.Stage;
import org.splitswap.figure.Rect;
import org.splitswap.figure.Target;
import org.splitswap.run.DeviceChoice;
import org.splitswap.run.Runs;
import org.splitswap.scenario.Examples;
import org.splitswap.ui.model.Workbench;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The window, and a user in front of it. */
final class WindowRobot extends FxRobot implements AutoCloseable {
    final Workbench workbench;

    WindowRobot(String example) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        workbench = new Workbench(Examples.load(example), Runs.NO_OPENCL, DeviceChoice.MODEL, Platform::runLater);
        interact(() -> {
            Stage stage = new Stage();
            new MainWindow(stage, workbench);
            stage.show();
            workbench.start(run -> run.cursorAtStep(1), failure -> {});
        });
        awaitRest();
    }

    /** Waits until no run is under way and nothing moves. */
    WindowRobot awaitRest() throws TimeoutException {
        WaitForAsyncUtils.waitFor(
                60,
                TimeUnit.SECONDS,
                () -> WaitForAsyncUtils.asyncFx(() -> workbench.activity().get().isEmpty()
                                && !workbench.playback().moving().get())
                        .get());
        WaitForAsyncUtils.waitForFxEvents(10);
        return this;
    }

    String text(String query) throws TimeoutException {
        return awaitRest().lookup(query).queryLabeled().getText();
    }

    /** Waits for text that comes from a check in the background. */
    void awaitText(String query, String part) throws TimeoutException {
        WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, () -> text(query).contains(part));
    }

    /** Picks an item of the scenario menu. */
    WindowRobot choose(String item) throws TimeoutException {
        clickOn("#scenarios")
                .clickOn((Node node) ->
                        node instanceof Label label && label.getText().startsWith(item));
        return awaitRest();
    }

    FigureCanvas canvas(String panel) {
        return (FigureCanvas) lookup(panel).query().lookup("FigureCanvas");
    }

    /** Clicks the first part of a panel's figure that stands for something. */
    void clickOn(String panel, Predicate<Target> wanted) throws TimeoutException {
        FigureCanvas canvas = awaitRest().canvas(panel);
        Rect rect = canvas.figure().spots().stream()
                .filter(spot -> wanted.test(spot.target()))
                .findFirst()
                .orElseThrow()
                .rect();
        double scale = canvas.getWidth() / canvas.figure().width();
        clickOn(canvas.localToScreen(rect.centreX() * scale, rect.centreY() * scale));
    }

    @Override
    public void close() throws TimeoutException {
        FxToolkit.cleanupStages();
        workbench.close();
        assertThatCode(WaitForAsyncUtils::checkException).doesNotThrowAnyException();
    }
}
