package org.splitswap.ui.learn;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.TrackProgress;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.ui.control.Controls;

/** One track: how far the student has come, the way on, and its lessons. */
final class TrackCard extends VBox {
    TrackCard(TrackProgress standing, Consumer<Path> open) {
        Lessons.Track track = standing.track();
        String id = track.title().toLowerCase(Locale.ROOT).replace(' ', '-');
        setId("track-" + id);
        getStyleClass().addAll("card-panel", "track-card");
        ProgressBar bar =
                new ProgressBar((double) standing.finished() / track.lessons().size());
        bar.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(bar, Priority.ALWAYS);
        Label count = Controls.named(
                "finished-" + id,
                new Label(standing.finished() + " of " + track.lessons().size() + " finished"));
        count.setMinWidth(USE_PREF_SIZE);
        HBox header =
                Controls.styled(new HBox(Controls.wrapped(track.title(), "track-title"), Controls.spring()), "row");
        standing.next().ifPresent(lesson -> {
            Button next = Controls.styled(
                    Controls.named("continue-" + id, new Button(standing.isBegun() ? "Continue" : "Start")),
                    Styles.ACCENT);
            next.setTooltip(new Tooltip(RightToLeft.isolateIn(lesson.title())));
            next.setOnAction(event -> open.accept(lesson.name()));
            header.getChildren().add(next);
        });
        getChildren()
                .addAll(
                        header,
                        Controls.wrapped(track.summary(), "hint"),
                        Controls.styled(new HBox(bar, count), "row", "track-progress"));
        track.lessons()
                .forEach(lesson -> getChildren()
                        .add(line(lesson.name(), lesson.title(), lesson.summary(), standing.of(lesson), open)));
    }

    /** A lesson or an exercise, with a mark for how far it has been done. */
    static Button line(Path name, String title, String summary, TrackProgress.Standing standing, Consumer<Path> open) {
        FontIcon mark = Controls.styled(
                new FontIcon(
                        switch (standing) {
                            case NEW -> Feather.CIRCLE;
                            case STARTED -> Feather.PLAY_CIRCLE;
                            case FINISHED -> Feather.CHECK_CIRCLE;
                        }),
                "standing-" + Keywords.of(standing));
        VBox words = new VBox(Controls.wrapped(title, "line-title"));
        if (!summary.isEmpty()) {
            words.getChildren().add(Controls.wrapped(summary, "line-summary"));
        }
        HBox face = Controls.styled(new HBox(mark, words), "row");
        // A button would give its picture one line's height, however the words wrap.
        Button button = new Button("", face) {
            @Override
            public Orientation getContentBias() {
                return Orientation.HORIZONTAL;
            }

            @Override
            protected double computePrefHeight(double width) {
                return snappedTopInset()
                        + face.prefHeight(width < 0 ? -1 : width - snappedLeftInset() - snappedRightInset())
                        + snappedBottomInset();
            }

            @Override
            protected void layoutChildren() {
                layoutInArea(face, 0, 0, getWidth(), getHeight(), 0, getInsets(), HPos.LEFT, VPos.CENTER);
            }
        };
        Controls.styled(Controls.named("open-" + name.getFileName(), button), Styles.FLAT, "course-line");
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setMinWidth(0);
        String state = standing == TrackProgress.Standing.NEW
                ? "Not started"
                : standing == TrackProgress.Standing.STARTED ? "Started" : "Finished";
        button.setAccessibleText(title + ". " + state);
        button.setTooltip(Controls.tooltip(RightToLeft.isolateIn((summary + "\n" + state).strip())));
        button.setOnAction(event -> open.accept(name));
        return button;
    }
}
