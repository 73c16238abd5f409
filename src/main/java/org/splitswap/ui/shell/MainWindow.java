package org.splitswap.ui.shell;

import atlantafx.base.theme.Styles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Resources;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.ui.Settings;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.control.Windows;
import org.splitswap.ui.editor.RequestBar;
import org.splitswap.ui.editor.Sidebar;
import org.splitswap.ui.model.Display;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;
import org.splitswap.ui.model.ShownCard;
import org.splitswap.ui.panel.ExercisePanel;
import org.splitswap.ui.panel.LessonPanel;
import org.splitswap.ui.panel.NarrationBar;
import org.splitswap.ui.panel.NoticeBar;
import org.splitswap.ui.panel.Panels;

/** Puts the window together. */
final class MainWindow {
    private final Stage stage;
    private final Models models;
    private final BorderPane root = new BorderPane();
    private final Scene scene = new Scene(root);
    private final Sidebar sidebar;
    private final LessonPanel lesson;
    private final NoticeBar notice;
    private final NarrationBar narration;
    private final VBox top;
    private final RequestBar requestBar;
    private final Commands commands;
    private final Panels panels;
    private Optional<Region> task = Optional.empty();
    private @Nullable PresenterBar presenterBar;
    private @Nullable ExercisePanel exercise;

    MainWindow(Stage stage, Models models) {
        this.stage = stage;
        this.models = models;
        Display display = models.display();
        Theme theme = new Theme(scene, display);
        panels = new Panels(models, theme.readingScale);
        sidebar = new Sidebar(models.workbench(), models.editor(), models.lab(), panels.warps);
        Keymap keys = new Keymap();
        requestBar = new RequestBar(models.editor(), panels::requestFocus);
        commands = new Commands(stage, keys, models, panels, this::focusRequest);
        lesson = new LessonPanel(models.tutor(), models.playback(), commands.exportAnswers);
        notice = new NoticeBar(models.workbench());
        narration = new NarrationBar(models, commands.cancel);
        top = new VBox(new TopBar(models, commands, ProgramCommands.of(keys, models, panels, commands)), welcome());
        root.setMinSize(0, 0);
        lesson.setMinHeight(0);
        root.setCenter(panels);
        root.setBottom(narration);
        theme.setForReading(lesson);
        theme.setForReading(narration.sentenceBox);
        theme.setForReading(narration.requestSlot);
        narration.requestSlot.getChildren().add(requestBar);
        lesson.prefWidthProperty()
                .bind(Bindings.min(
                        theme.readingScale.multiply(390), scene.widthProperty().multiply(0.34)));
        lesson.minWidthProperty().bind(lesson.prefWidthProperty());
        display.presenting().subscribe(this::arrange);
        display.sidebarCalled().subscribe(this::arrange);
        display.writing().subscribe(this::arrange);
        models.lab().live().subscribe(this::arrange);
        models.playback().onRun(run -> arrange());
        models.tutor().shownCard().addListener((property, old, now) -> {
            // A new page chooses the views.
            if (now.isPresent() && !now.map(ShownCard::card).equals(old.map(ShownCard::card))) {
                display.write(false);
            }
            arrange();
        });
        models.coach()
                .shown()
                .map(Optional::isPresent)
                .subscribe(open -> showTask(open ? Optional.of(exercise(theme)) : Optional.empty()));
        stage.addEventHandler(
                WindowEvent.WINDOW_HIDING,
                event -> Stream.of(models.loop(), models.kernel()).forEach(ProgramEditor::keep));
        arrange();

        keys.listenTo(scene);
        takeDrops();
        models.playback()
                .onRun(run -> stage.setTitle(RightToLeft.isolate(run.scenario().title()) + " – SplitSwap"));
        animate(models.playback());
        stage.setTitle("SplitSwap");

        Windows.restore(stage, display);
        stage.setScene(scene);
        fillTheScreenWhilePresenting();
        panels.requestFocus();
    }

    /** Adds what can wait for the first picture. Styling the sidebar's controls takes longer than drawing every figure. */
    void complete() {
        sidebar.fill();
        stage.getIcons().add(new Image(Resources.open("/org/splitswap/ui/icon.png")));
    }

    /** Shows what the user has been set to do: beside the editor while that is open, and otherwise in a lesson's place. */
    void showTask(Optional<Region> card) {
        task = card;
        card.ifPresent(shown -> shown.prefWidthProperty().bind(lesson.prefWidthProperty()));
        arrange();
    }

    /** A lesson takes the sidebar's place, and brings it back on the right for a page with something to try. The editor needs its room. */
    private void arrange() {
        boolean presenting = models.display().presenting().get();
        boolean writing = panels.isWriting();
        Optional<Card> card = models.tutor().shownCard().get().map(ShownCard::card);
        boolean called = models.display().sidebarCalled().get();
        Optional<Region> guide = card.isPresent() ? Optional.of(lesson) : writing ? Optional.empty() : task;
        boolean toTry =
                card.map(page -> page.show().contains(WindowPart.CONTROLS)).orElse(!presenting);
        Node left = guide.orElse((presenting || writing) && !called ? null : sidebar);
        Node right = guide.isPresent() && (called || (toTry && !writing)) ? sidebar : null;
        if (!writing) {
            panels.showTask(Optional.empty());
        }
        if (!Objects.equals(left, root.getLeft()) || !Objects.equals(right, root.getRight())) {
            root.setRight(null);
            root.setLeft(left);
            root.setRight(right);
        }
        if (writing) {
            panels.showTask(task);
        }
        BorderPane.setMargin(sidebar, right == null ? new Insets(0, 0, 0, 6) : new Insets(0, 6, 0, 0));
        guide.ifPresent(shown -> BorderPane.setMargin(shown, new Insets(0, 0, 0, 6)));
        root.setTop(presenting ? presenterBar() : top);
        if (sidebar.getParent() != null) {
            Controls.show(requestBar, false);
        }
        VBox slot = card.isPresent()
                ? lesson.noticeSlot
                : presenting || sidebar.getParent() == null ? narration.noticeSlot : sidebar.noticeSlot;
        if (!slot.equals(notice.getParent())) {
            slot.getChildren().setAll(List.of(notice));
        }
    }

    /** It is made when it is first needed, which keeps the start quick. */
    private PresenterBar presenterBar() {
        if (presenterBar == null) {
            presenterBar = new PresenterBar(models, commands);
        }
        return presenterBar;
    }

    private ExercisePanel exercise(Theme theme) {
        if (exercise == null) {
            exercise = new ExercisePanel(models.coach(), commands.checkExercise);
            theme.setForReading(exercise);
        }
        return exercise;
    }

    /** Whatever is on screen, there is a field, so that no typed letter is taken for a command. */
    private void focusRequest() {
        if (!sidebar.focusRequest()) {
            requestBar.open();
        }
    }

    private Node welcome() {
        Display display = models.display();
        Button start = Controls.styled(Controls.named("start-lesson", new Button("Start lesson 1")), Styles.ACCENT);
        Button explore = Controls.named("explore", new Button("Explore freely"));
        start.setOnAction(
                event -> models.opener().open(List.of(Lessons.course().get(0).name())));
        explore.setOnAction(event -> display.change(Settings::afterWelcome));
        Stream.of(models.tutor().shownCard(), models.coach().shown())
                .forEach(guide -> guide.addListener((property, old, now) -> {
                    if (!display.settings().get().welcomed()) {
                        explore.fire();
                    }
                }));
        HBox welcome = Controls.styled(
                new HBox(
                        new Label(
                                "Welcome. A short course shows how a GPU's memory and time are managed; it stays under Learn."),
                        Controls.spring(),
                        start,
                        explore),
                "row",
                "welcome");
        display.settings().subscribe(settings -> Controls.show(welcome, !settings.welcomed()));
        return welcome;
    }

    private void fillTheScreenWhilePresenting() {
        // Esc is the window's own key: it leaves a field or cancels a run before it leaves the presentation.
        stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
        stage.setFullScreenExitHint("");
        models.display().presenting().addListener((property, old, now) -> stage.setFullScreen(now));
        stage.fullScreenProperty().addListener((property, old, now) -> {
            if (!now) {
                models.display().present(false, false);
            }
        });
    }

    private void takeDrops() {
        scene.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(event -> {
            List<Path> files =
                    event.getDragboard().getFiles().stream().map(File::toPath).toList();
            event.setDropCompleted(!files.isEmpty());
            if (!files.isEmpty()) {
                models.opener().open(files);
            }
        });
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
