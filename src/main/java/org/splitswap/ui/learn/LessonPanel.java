package org.splitswap.ui.learn;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.course.OpenDeck;
import org.splitswap.course.StudentProgress;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.question.LanePick;
import org.splitswap.course.question.Question;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.ProseView;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ShownCard;
import org.splitswap.ui.model.Tutor;
import org.splitswap.ui.warp.LaneAnswer;

/** A lesson's page, a practice problem or a prediction: its text, its question, and the way on. */
public final class LessonPanel extends VBox {
    public final VBox noticeSlot = new VBox();

    private final Guide guide;
    private final Tutor tutor;
    private final Playback playback;
    private final Action exportAnswers;
    private final Label heading = Controls.styled(Controls.named("lesson-place", new Label()), "hint");
    private final VBox page = Controls.styled(new VBox(), "page");
    private final ScrollPane scroll = new ScrollPane(page);
    private final Label score = Controls.styled(Controls.named("score", new Label()), "hint");
    private final Button back = Controls.named("lesson-back", new Button("Back"));
    private final Button next = Controls.named("lesson-next", new Button());

    public LessonPanel(Guide guide, Action exportAnswers) {
        this.guide = guide;
        tutor = guide.models().tutor();
        playback = guide.models().playback();
        this.exportAnswers = exportAnswers;
        setId("lesson");
        getStyleClass().add("card-panel");
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        VBox.setVgrow(scroll, Priority.ALWAYS);
        heading.setMinHeight(USE_PREF_SIZE);
        back.setOnAction(event -> tutor.back());
        next.setOnAction(event -> tutor.next());
        Stream.of(back, next).forEach(button -> button.setMinWidth(USE_PREF_SIZE));
        Button close = Controls.named(
                "lesson-close",
                Controls.iconButton(Feather.X, "Close, and explore freely", guide.navigator()::showWorkbench));
        getChildren()
                .addAll(
                        Controls.styled(new HBox(heading, Controls.spring(), close), "row"),
                        scroll,
                        noticeSlot,
                        Controls.styled(new HBox(back, Controls.spring(), score, Controls.spring(), next), "row"));
        tutor.shownCard()
                .addListener((property, old, now) -> now.ifPresent(shownCard -> show(
                        shownCard,
                        old.filter(before -> before.card().equals(shownCard.card())
                                        && before.finished() == shownCard.finished())
                                .isPresent())));
    }

    private void show(ShownCard shownCard, boolean samePage) {
        heading.setText(ProseView.unbroken(shownCard.heading()));
        score.setText(shownCard.score());
        back.setDisable(!shownCard.hasBack());
        boolean toDo = !shownCard.finished()
                && shownCard
                        .card()
                        .exercise()
                        .filter(exercise -> !guide.exercise().hasPassed(exercise))
                        .isPresent();
        next.setText(toDo ? "Skip" : shownCard.nextWords());
        next.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("default"), shownCard.openQuestion().isEmpty() && !toDo);
        page.getChildren().setAll(shownCard.finished() ? ending(shownCard) : body(shownCard));
        if (shownCard.openQuestion().isEmpty() && !shownCard.away()) {
            next.requestFocus();
        }
        // A new page starts at its top. After an answer, the reason is what has to be seen.
        scroll.applyCss();
        scroll.layout();
        Node verdict = page.lookup("#verdict-of-answer");
        double hidden = page.getHeight() - scroll.getViewportBounds().getHeight();
        scroll.setVvalue(
                !samePage || hidden <= 0
                        ? 0
                        : verdict == null ? scroll.getVvalue() : Math.min(1, verdict.getLayoutY() / hidden));
    }

    private List<Node> body(ShownCard shownCard) {
        Card card = shownCard.card();
        ProseView prose = new ProseView(new Links(guide.navigator()));
        List<Node> nodes = new ArrayList<>(List.of(Controls.wrapped(card.title(), "page-title")));
        nodes.addAll(prose.of(card.text()));
        card.question().ifPresent(question -> {
            nodes.add(Controls.wrapped(question.prompt(), "prompt"));
            shownCard
                    .outcome()
                    .ifPresentOrElse(
                            outcome -> nodes.add(verdict(outcome, question)), () -> nodes.add(answers(question)));
        });
        if (shownCard.openQuestion().isEmpty()) {
            nodes.addAll(prose.of(card.afterwards()));
            card.exercise().ifPresent(exercise -> nodes.add(exercise(exercise)));
            card.recording()
                    .ifPresent(saved -> nodes.add(button(
                            "lesson-recording",
                            "See “%s”, %s"
                                    .formatted(
                                            saved.run().scenario().title(),
                                            saved.run().device().badge()),
                            tutor::showRecording)));
        }
        if (shownCard.away()) {
            nodes.add(Controls.wrapped(
                    "Another run is on screen. The numbers on this page are still those of its own.", "hint"));
            nodes.add(button("lesson-return", "Back to this page's run", tutor::backToTheRun));
        }
        return nodes;
    }

    private Button exercise(Path name) {
        boolean passed = guide.exercise().hasPassed(name);
        return Controls.styled(
                button(
                        "lesson-exercise",
                        (passed ? "✓ Passed: " : "Start the exercise: ")
                                + Exercises.listed(name).title(),
                        () -> guide.exercise().start(name)),
                passed ? Styles.SUCCESS : Styles.ACCENT);
    }

    private List<Node> ending(ShownCard shownCard) {
        return List.of(
                Controls.wrapped("Lesson finished", "page-title"),
                Controls.wrapped(
                        shownCard.score().isEmpty()
                                ? "It had no predictions."
                                : "Your predictions: " + shownCard.score() + " at the first try.",
                        "prose"),
                button("all-lessons", "See all lessons", guide.navigator()::showLearn),
                button("export-answers", exportAnswers.getText(), () -> exportAnswers.handle(new ActionEvent())));
    }

    private Node answers(Question question) {
        VBox answers = Controls.styled(new VBox(), "answers");
        for (String choice : question.choices()) {
            Button button = button("choice-" + (answers.getChildren().size() + 1), choice, () -> tutor.answer(choice));
            button.setGraphic(
                    Controls.styled(new Label("" + (answers.getChildren().size() + 1)), "key"));
            answers.getChildren().add(button);
        }
        if (question instanceof LanePick lanes) {
            answers.getChildren().add(new LaneAnswer(lanes, tutor, playback));
        } else if (question.choices().isEmpty()) {
            TextField address = Controls.named("address", new TextField());
            address.setPromptText("Or type its address, and Enter");
            address.setAccessibleText(question.prompt() + " Or type its address here.");
            address.setOnAction(event -> tutor.answer(address.getText()));
            answers.getChildren().add(address);
        } else if (question.takesClicks()) {
            answers.getChildren().add(Controls.wrapped("Or click the place in the pool.", "hint"));
        }
        return answers;
    }

    private static Node verdict(OpenDeck.Outcome outcome, Question question) {
        String lead =
                switch (outcome.result()) {
                    case RIGHT -> "✓ Right: " + question.rightAnswer();
                    case WRONG -> "✗ You said: " + outcome.verdict().given();
                    case SKIPPED -> "The answer: " + question.rightAnswer();
                };
        VBox verdicts = Controls.styled(new VBox(box(lead, outcome.verdict().reason(), outcome.result())), "answers");
        if (outcome.result() == StudentProgress.Result.WRONG) {
            verdicts.getChildren()
                    .add(box(
                            "The answer: " + question.rightAnswer(),
                            question.workingAfter(outcome.verdict()),
                            StudentProgress.Result.SKIPPED));
        }
        return Controls.named("verdict-of-answer", verdicts);
    }

    private static Node box(String lead, String reason, StudentProgress.Result result) {
        VBox box = Controls.styled(new VBox(Controls.wrapped(lead, "lead")), "outcome", Keywords.of(result));
        if (!reason.isEmpty()) {
            box.getChildren().add(Controls.wrapped(reason, "reason"));
        }
        return box;
    }

    private static Button button(String id, String words, Runnable action) {
        Button button = Controls.styled(Controls.named(id, new Button(RightToLeft.isolateIn(words))), "wide");
        button.setMnemonicParsing(false);
        button.setMinHeight(USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }
}
