package org.splitswap.ui.shell;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Resources;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.show.figure.Detail;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.control.Theme;
import org.splitswap.ui.editor.RequestBar;
import org.splitswap.ui.editor.Sidebar;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.guide.Navigator;
import org.splitswap.ui.into.StepInBar;
import org.splitswap.ui.learn.ExercisePanel;
import org.splitswap.ui.learn.LearnPage;
import org.splitswap.ui.learn.LessonPanel;
import org.splitswap.ui.model.Display;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ProgramEditor;
import org.splitswap.ui.model.ShownCard;
import org.splitswap.ui.panel.NarrationBar;
import org.splitswap.ui.panel.NoticeBar;
import org.splitswap.ui.panel.Panels;

/** Puts the window together. */
final class MainWindow {
    /** Away from the views, keys that step would move a run that is out of sight. */
    private static final String KEYS_OF_ANY_PAGE = "[?DG]|F1|Shortcut\\+(O|Plus|Minus|Add|Subtract|(Shift\\+)?Equals)";

    private final Stage stage;
    private final Models models;
    private final Guide guide;
    private final WindowFrame frame;
    private final BorderPane root;
    private final Scene scene;
    private final Sidebar sidebar;
    private final LessonPanel lesson;
    private final NoticeBar notice;
    private final NarrationBar narration;
    private final TopBar top;
    private final RequestBar requestBar;
    private final Commands commands;
    private final Panels panels;
    private final VBox views;
    private Optional<Region> task = Optional.empty();
    private @Nullable PresenterBar presenterBar;

    private @Nullable LearnPage learnPage;
    private @Nullable ExercisePanel exercise;

    MainWindow(Stage stage, Guide guide) {
        this(new WindowFrame(stage, guide), guide);
    }

    MainWindow(WindowFrame frame, Guide guide) {
        this.frame = frame;
        stage = frame.stage;
        root = frame.root;
        scene = frame.scene;
        this.guide = guide;
        models = guide.models();
        Display display = models.display();
        Theme theme = frame.theme;
        panels = new Panels(models, theme.readingScale);
        sidebar = new Sidebar(models.workbench(), models.editor(), models.lab(), panels.warps);
        Keymap keys = new Keymap();
        requestBar = new RequestBar(models.editor(), panels::requestFocus);
        commands = new Commands(stage, keys, models, panels, this::focusRequest);
        lesson = new LessonPanel(guide, commands.exportAnswers);
        notice = new NoticeBar(models.workbench());
        narration = new NarrationBar(models, commands.cancel);
        top = new TopBar(guide, commands, ProgramCommands.of(keys, models, panels, commands));
        views = new VBox(new StepInBar(panels.stepIn), panels);
        views.setMinSize(0, 0);
        VBox.setVgrow(panels, Priority.ALWAYS);

        lesson.setMinHeight(0);

        theme.setForReading(lesson);
        theme.setForReading(narration.sentenceBox);
        theme.setForReading(narration.requestSlot);
        narration.requestSlot.getChildren().add(requestBar);
        lesson.prefWidthProperty()
                .bind(Bindings.min(
                        theme.readingScale.multiply(450), scene.widthProperty().multiply(0.34)));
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

        guide.navigator().page().subscribe(this::arrange);
        models.playback()
                .viewpoint()
                .map(shown -> !models.playback().shows(Detail.FIGURES))
                .subscribe(plain -> panels.pseudoClassStateChanged(PseudoClass.getPseudoClass("plain"), plain));
        keys.listenTo(
                scene, key -> guide.navigator().page().get() == Navigator.Page.VIEWS || key.matches(KEYS_OF_ANY_PAGE));
        takeDrops();
        models.playback()
                .onRun(run -> stage.setTitle(RightToLeft.isolate(run.scenario().title()) + " – SplitSwap"));
        animate(models.playback());

        fillTheScreenWhilePresenting();
        panels.requestFocus();
    }

    /** Adds what can wait for the first picture. Making the sidebar's controls takes longer than drawing every figure. */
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

    private void arrange() {
        switch (guide.navigator().page().get()) {
            case START -> showAlone(frame.startPage(), frame.startPage().noticeSlot);
            case LEARN -> {
                learnPage().fill();
                showAlone(learnPage(), learnPage().noticeSlot);
            }
            case VIEWS -> arrangeViews();
        }
    }

    private void showAlone(Node page, VBox noticeSlot) {
        root.getChildren().removeIf(child -> !child.equals(page));
        root.setCenter(page);
        putNoticesIn(noticeSlot);
    }

    private void putNoticesIn(VBox slot) {
        if (!slot.equals(notice.getParent())) {
            slot.getChildren().setAll(List.of(notice));
        }
    }

    private LearnPage learnPage() {
        if (learnPage == null) {
            learnPage = new LearnPage(guide, commands.learning);
        }
        return learnPage;
    }

    /** A lesson takes the sidebar's place, and brings it back on the right for a page with something to try. The editor needs its room. */
    private void arrangeViews() {
        root.setCenter(views);
        root.setBottom(narration);
        boolean presenting = models.display().presenting().get();
        boolean writing = panels.isWriting();
        Optional<Card> card = models.tutor().shownCard().get().map(ShownCard::card);
        boolean called = models.display().sidebarCalled().get();
        Optional<Region> beside = card.isPresent() ? Optional.of(lesson) : writing ? Optional.empty() : task;
        boolean toTry = card.map(page -> page.show().contains(WindowPart.CONTROLS))
                .orElse(!presenting && !models.coach().isAboutTiming());
        Node left = beside.orElse((presenting || writing) && !called ? null : sidebar);
        Node right = beside.isPresent() && (called || (toTry && !writing)) ? sidebar : null;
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
        beside.ifPresent(shown -> BorderPane.setMargin(shown, new Insets(0, 0, 0, 6)));
        root.setTop(presenting ? presenterBar() : top);
        if (sidebar.getParent() != null) {
            Controls.show(requestBar, false);
        }
        putNoticesIn(
                card.isPresent()
                        ? lesson.noticeSlot
                        : presenting || sidebar.getParent() == null ? narration.noticeSlot : sidebar.noticeSlot);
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
            exercise = new ExercisePanel(guide, commands.checkExercise);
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
