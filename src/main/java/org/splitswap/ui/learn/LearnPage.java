package org.splitswap.ui.learn;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.splitswap.course.TrackProgress;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.model.Coach;
import org.splitswap.ui.model.Models;

/** The course as tracks side by side, and beside it the exercises. It is filled anew each time that it comes up. */
public final class LearnPage extends VBox {
    private static final int COLUMNS = 3;

    public final VBox noticeSlot = new VBox();

    private final Guide guide;
    private final ScrollPane scroll = new ScrollPane();
    private final ToggleButton lessons = Controls.named("learn-lessons", new ToggleButton("Lessons"));
    private final ToggleButton exercises = Controls.named("learn-exercises", new ToggleButton("Exercises"));
    private final Button back = Controls.named("learn-back", new Button());

    /** {@code actions} are the other ways to learn. */
    public LearnPage(Guide guide, List<Action> actions) {
        this.guide = guide;
        setId("learn-page");
        ToggleGroup tabs = new ToggleGroup();
        Controls.styled(lessons, Styles.LEFT_PILL).setToggleGroup(tabs);
        Controls.styled(exercises, Styles.RIGHT_PILL).setToggleGroup(tabs);
        lessons.setSelected(true);
        Stream.of(lessons, exercises)
                .forEach(tab -> tab.setOnAction(event -> {
                    tab.setSelected(true);
                    fill();
                }));
        back.setOnAction(event -> guide.navigator().showViews());
        HBox header = Controls.styled(
                new HBox(
                        Controls.styled(new Label("Learn"), "track-title"),
                        new HBox(lessons, exercises),
                        Controls.spring()),
                "row");
        actions.forEach(action -> header.getChildren().add(ActionUtils.createButton(action)));
        header.getChildren().add(back);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        VBox.setVgrow(scroll, Priority.ALWAYS);
        getChildren().addAll(header, noticeSlot, scroll);
    }

    public void fill() {
        Models models = guide.models();
        back.setText(
                models.tutor().shownCard().get().isPresent()
                                || models.coach().shown().get().isPresent()
                        ? "Back"
                        : "Full workbench");
        GridPane grid = Controls.styled(new GridPane(), "course-grid");
        for (int column = 0; column < COLUMNS; column++) {
            ColumnConstraints share = new ColumnConstraints();
            share.setPercentWidth(100.0 / COLUMNS);
            grid.getColumnConstraints().add(share);
        }
        // What the user has opened has the first row, so that it is in view.
        Optional<Node> own = lessons.isSelected()
                ? guide.ownTrack().map(this::card)
                : ownExercises().map(this::card);
        own.ifPresent(card -> grid.addRow(0, card));
        Stream<Node> bundled = lessons.isSelected()
                ? guide.tracks().stream().map(this::card)
                : Exercises.groups().stream().map(this::card);
        grid.addRow(grid.getRowCount(), bundled.toArray(Node[]::new));
        scroll.setContent(grid);
    }

    private Optional<Exercises.Group> ownExercises() {
        return Optional.of(new Exercises.Group(
                        "Your exercises", guide.models().coach().ownExercises()))
                .filter(group -> !group.exercises().isEmpty());
    }

    private Node card(TrackProgress track) {
        return new TrackCard(track, guide.navigator()::open);
    }

    private Node card(Exercises.Group group) {
        Coach coach = guide.models().coach();
        long passed = group.exercises().stream().filter(coach::hasPassed).count();
        VBox card = Controls.styled(
                new VBox(
                        Controls.wrapped(group.heading(), "track-title"),
                        Controls.styled(
                                Controls.wrapped(
                                        passed + " of " + group.exercises().size() + " passed", "hint"),
                                "track-progress")),
                "card-panel",
                "track-card");
        group.exercises()
                .forEach(exercise -> card.getChildren()
                        .add(TrackCard.line(
                                exercise.name(),
                                exercise.title(),
                                "",
                                coach.hasPassed(exercise)
                                        ? TrackProgress.Standing.FINISHED
                                        : TrackProgress.Standing.NEW,
                                guide.navigator()::open)));
        return card;
    }
}
