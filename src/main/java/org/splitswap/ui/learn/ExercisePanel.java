package org.splitswap.ui.learn;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.event.ActionEvent;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.OpenExercise;
import org.splitswap.course.exercise.Verdict;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.course.lesson.Prose;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.ProseView;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.guide.LessonExercise;
import org.splitswap.ui.model.Coach;

/** An exercise's card: the task, hints and solution on one side, and the goals on the other or, where it is narrow, below. */
public final class ExercisePanel extends VBox {
    /** From this many widths of a letter on, the goals stand beside the task. */
    private static final double WIDE_EMS = 46;

    private final Coach coach;
    private final LessonExercise inLesson;
    private final Links links;
    private final Label title = Controls.styled(Controls.named("exercise-title", new Label()), "heading");
    private final VBox text = Controls.styled(new VBox(), "exercise-text");
    private final VBox goals = Controls.styled(new VBox(), "exercise-goals");
    private final ScrollPane textScroll = scrolling(text);
    private final ScrollPane goalsScroll = scrolling(goals);
    private final AnswerForm form;
    private final Button hint;
    private final Button solution;
    private final Button again;

    /** Held here, because what it depends on holds it only weakly. */
    private final BooleanBinding wide;

    public ExercisePanel(Guide guide, Action checking) {
        coach = guide.models().coach();
        inLesson = guide.exercise();
        links = new Links(guide.navigator());
        setId("exercise");
        getStyleClass().add("card-panel");
        setMinHeight(0);
        hint = button("exercise-hint", "Hint", coach::hint);
        solution = button("exercise-solution", "Solution", coach::toggleSolution);
        again = button("exercise-again", "Start again", coach::startAgain);
        Button check = Controls.styled(
                button("exercise-check", "Check", () -> checking.handle(new ActionEvent())), Styles.ACCENT);
        check.setTooltip(new Tooltip(checking.getLongText()));
        Button close = Controls.named(
                "exercise-close",
                Controls.iconButton(Feather.X, "Close the exercise; your answer is kept", inLesson::leave));
        form = new AnswerForm(coach);
        VBox answer = new VBox(form, goalsScroll);
        answer.setMinHeight(0);
        VBox.setVgrow(goalsScroll, Priority.ALWAYS);
        SplitPane body = new SplitPane(textScroll, answer);
        body.setMinSize(0, 0);
        VBox.setVgrow(body, Priority.ALWAYS);
        title.setWrapText(true);
        title.setMinHeight(USE_PREF_SIZE);
        HBox header = Controls.styled(new HBox(title, Controls.spring(), close), "row");
        HBox buttons = Controls.styled(new HBox(hint, solution, again, check), "row");
        buttons.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(header, body);
        // A wide card is a low one, and has no row to spare for its buttons.
        wide = Bindings.createBooleanBinding(
                () -> getWidth() >= WIDE_EMS * hint.getFont().getSize(), widthProperty(), hint.fontProperty());
        wide.subscribe(isWide -> {
            body.setOrientation(isWide ? Orientation.HORIZONTAL : Orientation.VERTICAL);
            body.setDividerPositions(isWide ? 0.6 : 0.52);
            if (isWide) {
                header.getChildren().add(2, buttons);
            } else {
                getChildren().add(buttons);
            }
        });
        coach.shown().get().ifPresent(open -> show(Optional.empty(), open));
        coach.shown()
                .addListener((property, old, now) -> now.ifPresent(open ->
                        show(old.filter(before -> before.exercise().equals(open.exercise())), open)));
    }

    private void show(Optional<OpenExercise> before, OpenExercise open) {
        title.setText(ProseView.unbroken(open.exercise().title()));
        hint.setText(open.hints() == 0 ? "Hint" : "Next hint");
        hint.setDisable(!open.hasMoreHints() || open.showsSolution());
        solution.setText(open.showsSolution() ? "Back to mine" : "Solution");
        again.setDisable(open.showsSolution());
        form.setDisable(open.showsSolution());
        boolean sameSide = before.filter(old -> old.showsSolution() == open.showsSolution())
                .isPresent();
        if (!sameSide || before.orElseThrow().hints() != open.hints()) {
            text.getChildren().setAll(open.showsSolution() ? explanation(open.exercise()) : task(open));
            reveal(
                    textScroll,
                    sameSide
                            ? text.getChildren().get(text.getChildren().size() - 1)
                            : text.getChildren().get(0));
        }
        goals.getChildren().setAll(goals(open));
        if (!before.flatMap(OpenExercise::check)
                .map(OpenExercise.Check::verdict)
                .equals(open.check().map(OpenExercise.Check::verdict))) {
            reveal(
                    goalsScroll,
                    goals.getChildren().stream()
                            .filter(row -> row.getStyleClass().contains("wrong"))
                            .findFirst()
                            .orElse(goals.getChildren().get(0)));
        }
    }

    private List<Node> task(OpenExercise open) {
        ProseView prose = new ProseView(links);
        List<Prose> hints = open.exercise().hints();
        List<Node> nodes = new ArrayList<>(prose.of(open.exercise().task()));
        for (int number = 0; number < open.hints(); number++) {
            VBox box = Controls.styled(
                    new VBox(Controls.wrapped("Hint " + (number + 1) + " of " + hints.size(), "lead")), "outcome");
            box.getChildren().addAll(prose.of(hints.get(number)));
            nodes.add(box);
        }
        return nodes;
    }

    private List<Node> explanation(Exercise exercise) {
        return Stream.concat(
                        Stream.of(Controls.wrapped("This is the solution. Your own answer is kept.", "prompt")),
                        new ProseView(links).of(exercise.explanation()).stream())
                .toList();
    }

    private List<Node> goals(OpenExercise open) {
        Optional<Verdict> verdict = open.check().map(OpenExercise.Check::verdict);
        boolean stale = open.check().filter(OpenExercise.Check::stale).isPresent();
        String lead = stale
                ? "Changed since this check"
                : verdict.map(Verdict::summary)
                        .orElse(
                                open.exercise().cases().size() == 1
                                        ? "Goals"
                                        : "Goals, in " + open.exercise().cases().size() + " cases");
        Label summary = Controls.named("exercise-verdict", Controls.wrapped(lead, "prompt"));
        List<Node> nodes = new ArrayList<>(List.of(open.isSolved() ? solved(summary) : summary));
        for (Goal goal : open.exercise().goals()) {
            Verdict.Status status = verdict.map(found -> found.statusOf(goal)).orElse(Verdict.Status.UNCHECKED);
            VBox words = new VBox(Controls.wrapped(open.exercise().wordsOf(goal), "goal"));
            verdict.ifPresent(found -> words.getChildren().addAll(failures(found.failuresOf(goal), stale)));
            Label mark = Controls.styled(
                    new Label(
                            switch (status) {
                                case MET -> "✓";
                                case FAILED -> "✗";
                                case UNCHECKED -> "○";
                            }),
                    "marker",
                    Keywords.of(status));
            mark.setAccessibleText(Keywords.of(status));
            HBox.setHgrow(words, Priority.ALWAYS);
            HBox row = Controls.styled(new HBox(mark, words), "goal-row");
            if (status == Verdict.Status.FAILED) {
                row.getStyleClass().addAll("outcome", "wrong");
            }
            row.setOpacity(stale ? 0.7 : 1);
            nodes.add(row);
        }
        return nodes;
    }

    private Node solved(Label summary) {
        VBox box = Controls.styled(new VBox(summary), "outcome", "right");
        if (inLesson.lessonPage().get().isPresent()) {
            box.getChildren().add(link("exercise-next", "Go on with the lesson", inLesson::goOn));
            return box;
        }
        coach.following()
                .ifPresent(next -> box.getChildren()
                        .add(link(
                                "exercise-next",
                                "Next: " + next.title(),
                                () -> coach.open(next.name(), failure -> {}))));
        return box;
    }

    /** What was seen in the first case that fails, and a way into each. A changed answer has none, since those runs are not its own. */
    private List<Node> failures(List<Verdict.Failure> failures, boolean stale) {
        if (failures.isEmpty()) {
            return List.of();
        }
        Verdict.Failure first = failures.get(0);
        Label seen = Controls.wrapped(
                first.trial()
                        .mistake()
                        .map(mistake -> (mistake.line() > 0 ? "Line " + mistake.line() + ": " : "") + mistake.reason())
                        .orElse(first.shortfall().words()),
                "reason");
        FlowPane cases = Controls.styled(new FlowPane(new Label("Fails in")), "exercise-cases");
        failures.forEach(failure ->
                cases.getChildren().add(link("exercise-case", failure.caseName(), () -> coach.show(failure))));
        cases.setDisable(stale);
        return List.of(seen, cases);
    }

    /** Scrolls as little as it takes to show a node, or its top if it is too high. */
    private static void reveal(ScrollPane scroll, Node node) {
        scroll.applyCss();
        scroll.layout();
        double room = scroll.getViewportBounds().getHeight();
        double hidden = scroll.getContent().getLayoutBounds().getHeight() - room;
        Bounds place = node.getBoundsInParent();
        scroll.setVvalue(
                hidden <= 0 ? 0 : Math.max(0, Math.min(1, Math.min(place.getMinY(), place.getMaxY() - room) / hidden)));
    }

    private static ScrollPane scrolling(Node content) {
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return scroll;
    }

    private static Button button(String id, String words, Runnable action) {
        Button button = Controls.styled(Controls.named(id, new Button(words)), Styles.SMALL);
        button.setMinWidth(USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    private static Hyperlink link(String id, String words, Runnable action) {
        Hyperlink link = Controls.named(id, new Hyperlink(RightToLeft.isolateIn(words)));
        link.setMnemonicParsing(false);
        link.setOnAction(event -> {
            link.setVisited(false);
            action.run();
        });
        return link;
    }
}
