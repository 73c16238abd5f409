package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.ui.Home;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Workbench;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The window, and a user in front of it. */
final class WindowRobot extends FxRobot implements AutoCloseable {
    /** One pulse lays a change out, one whatever that put off until later, and the third finds both done. */
    private static final int QUIET_PULSES = 3;

    /** Held here, because a logger that nobody holds loses its filter. */
    private static final Logger CSS_LOG = Logger.getLogger("javafx.css");

    private final List<String> styleWarnings = new CopyOnWriteArrayList<>();

    final Workbench workbench;
    Stage stage;

    final Models models;

    WindowRobot(String example) throws TimeoutException {
        this(example, new Home(Optional.empty(), warning -> {}));
    }

    WindowRobot(String example, Home home) throws TimeoutException {
        this(example, home, Runs.NO_OPENCL, DeviceChoice.MODEL);
    }

    /** A launch with no file. */
    WindowRobot(Home home) throws TimeoutException {
        this("stallings", home, Runs.NO_OPENCL, DeviceChoice.MODEL, true);
    }

    WindowRobot(String example, Home home, Devices devices, DeviceChoice device) throws TimeoutException {
        this(example, home, devices, device, false);
    }

    private WindowRobot(String example, Home home, Devices devices, DeviceChoice device, boolean resumes)
            throws TimeoutException {
        CSS_LOG.setFilter(entry -> !styleWarnings.add(entry.getMessage()));
        FxToolkit.registerPrimaryStage();
        workbench = new Workbench(Examples.load(example), devices, device, Platform::runLater);
        models = Models.of(workbench, home);
        interact(() -> {
            stage = new Stage();
            Guide guide = Guide.of(models);
            new MainWindow(stage, guide).complete();
            // Composing the window in software is the costliest part of a test, and none here looks at a pixel. A
            // transparent window is styled, laid out and clicked like any other. LaunchTest paints one.
            stage.getScene().getRoot().setOpacity(0);
            // Every frame of an animation is drawn, and waited for. The random walk turns them on again.
            models.display().change(old -> old.withAppearance(old.theme(), old.textSize(), true));
            stage.show();
            if (!resumes || !guide.navigator().resume()) {
                workbench.start(() -> new RunSource.ToRun(workbench.scenario()), Optional.empty(), failure -> {});
            }
        });
        awaitRest();
    }

    /** Waits until no run is under way, nothing moves, and the result has been laid out. */
    WindowRobot awaitRest() throws TimeoutException {
        CompletableFuture<Boolean> rested = new CompletableFuture<>();
        AnimationTimer watch = new AnimationTimer() {
            private int quietPulses;

            @Override
            public void handle(long now) {
                boolean quiet = workbench.activity().get().isEmpty()
                        && !workbench.playback().moving().get();
                quietPulses = quiet ? quietPulses + 1 : 0;
                if (quietPulses == QUIET_PULSES) {
                    stop();
                    rested.complete(true);
                }
            }
        };
        Platform.runLater(watch::start);
        WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, rested);
        return this;
    }

    String text(String query) throws TimeoutException {
        return awaitRest().lookup(query).queryLabeled().getText().replace('\u00a0', ' ');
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

    CodeArea code(String query) throws TimeoutException {
        return awaitRest().lookup(query).queryAs(CodeArea.class);
    }

    FigureCanvas canvas(String panel) {
        return (FigureCanvas) lookup(panel).query().lookup("FigureCanvas");
    }

    /** Clicks the first part of a panel's figure that stands for something. */
    void clickOn(String panel, Predicate<Target> wanted) throws TimeoutException {
        FigureCanvas canvas = awaitRest().canvas(panel);
        clickOn(
                canvas,
                canvas.figure().spots().stream()
                        .filter(spot -> wanted.test(spot.target()))
                        .findFirst()
                        .orElseThrow()
                        .rect());
    }

    void clickOn(FigureCanvas canvas, Rect rect) {
        double scale = canvas.getWidth() / canvas.figure().width();
        clickOn(canvas.localToScreen(rect.centreX() * scale, rect.centreY() * scale));
    }

    @Override
    public void close() throws TimeoutException {
        FxToolkit.cleanupStages();
        workbench.close();
        assertThatCode(WaitForAsyncUtils::checkException).doesNotThrowAnyException();

        assertThat(styleWarnings).isEmpty();
    }

    void resize(int width, int height) throws TimeoutException {
        interact(() -> {
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(width);
            stage.setHeight(height);
        });
        awaitRest();
    }

    /** Nothing on screen is cut short with an ellipsis, and no text of a figure overlaps another. */
    void checkLegibility(String where) {

        for (Node node : from(stage.getScene().getRoot())
                .lookup((Node any) -> any instanceof Labeled || any instanceof FigureCanvas)
                .queryAll()) {
            boolean seen =
                    Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
            if (seen && node instanceof FigureCanvas canvas) {
                assertThat(canvas.figure().shapes()).as(where).isNotEmpty();
                Legibility.check(canvas.figure(), where);
            } else if (seen
                    && node instanceof Control control
                    && control.getChildrenUnmodifiable().stream()
                                    .filter(child -> child.getStyleClass().contains("text"))
                                    .findFirst()
                                    .orElse(null)
                            instanceof Text shown) {
                assertThat(shown.getText())
                        .as(where)
                        .isEqualTo(Objects.requireNonNullElse(((Labeled) node).getText(), ""));
            }
        }
    }
}
