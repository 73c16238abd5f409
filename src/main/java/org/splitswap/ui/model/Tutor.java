package org.splitswap.ui.model;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.BadInputException;
import org.splitswap.course.Deck;
import org.splitswap.course.OpenDeck;
import org.splitswap.course.StudentProgress;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.LessonRuns;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.course.lesson.Prose;
import org.splitswap.course.question.LanePick;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.home.Kept;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.Home;

/** Puts the cards of lessons, practice and predictions on screen, and keeps the student's progress. {@link OpenDeck} has the rules. */
public final class Tutor {
    private final Workbench workbench;
    private final Playback playback;
    private final Kept<StudentProgress> progress;
    private final ReadOnlyObjectWrapper<Optional<ShownCard>> shownCard = new ReadOnlyObjectWrapper<>(Optional.empty());
    private Optional<OpenDeck> place = Optional.empty();
    private List<Lessons.Listed> own = List.of();

    private Consumer<Optional<Card>> presenter = card -> {};
    private Consumer<Deck> leaving = deck -> {};

    /** True while the tutor, and not the student, moves the cursor. */
    private boolean moving;

    public Tutor(Workbench workbench, Home home) {
        this.workbench = workbench;
        playback = workbench.playback();
        progress = home.studentProgress();
        playback.onRun(run -> publish());
        playback.onCursor((run, cursor) -> {
            if (!moving && place.isPresent() && !isAway(place.get())) {
                place = Optional.of(place.get().withPeeked(!playback.hidesFuture()));
                if (place.get().givesAnswerAway(cursor)) {
                    conclude(Optional.empty());
                }
            }
        });
    }

    public ReadOnlyObjectProperty<Optional<ShownCard>> shownCard() {
        return shownCard.getReadOnlyProperty();
    }

    /** Who sets the views for a card once its run is on screen, and puts them back for none. */
    public void onCard(Consumer<Optional<Card>> listener) {
        presenter = listener;
    }

    /** Who is told when a student goes on from a lesson that no other follows. */
    public void onLeaving(Consumer<Deck> listener) {
        leaving = listener;
    }

    public StudentProgress studentProgress() {
        return progress.get();
    }

    /** The lessons of the folder that was opened last. */
    public List<Lessons.Listed> ownLessons() {
        return own;
    }

    /** Opens a lesson where the student left it. */
    public void openLesson(Path name, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = workbench.deviceMenu().users();
        resume(() -> new Deck.OfLesson(new LessonRuns(Lessons.open(name)), device), then);
    }

    /** Lists a folder's lessons, and opens the first that is not finished. */
    public void openFolder(Path folder, Consumer<Optional<Throwable>> then) {
        own = Lessons.in(folder).stream()
                .filter(file -> !Exercises.isExercise(file.name()))
                .toList();
        own.stream()
                .filter(lesson -> !isFinished(lesson))
                .findFirst()
                .or(() -> own.stream().findFirst())
                .ifPresent(lesson -> openLesson(lesson.name(), then));
    }

    private boolean isFinished(Lessons.Listed lesson) {
        return progress.get().hasFinished(Lessons.outline(lesson).id());
    }

    public void practise() {
        resume(Deck.OfPractice::new, failure -> {});
    }

    /** Asks the next question that the run on screen has. */
    public void predict() {
        playback.run()
                .ifPresent(run -> Prediction.after(run, playback.cursor().get())
                        .findFirst()
                        .ifPresentOrElse(
                                question -> {
                                    Card card = Card.asking("Predict", run, List.of(), Prose.NONE, question);
                                    show(OpenDeck.at(new Deck.Lone(card), 0, card));
                                },
                                () -> workbench
                                        .notices()
                                        .tell("There is nothing to predict after this point in the run.")));
    }

    public void answer(String answer) {
        place.flatMap(OpenDeck::openQuestion).ifPresent(question -> {
            try {
                reveal(Optional.of(question.judge(answer)));
            } catch (BadInputException e) {
                workbench.notices().complain(e);
            }
        });
    }

    /** Gives the answer with this number, counting from 1, if there is one. */
    public void choose(int number) {
        place.flatMap(OpenDeck::openQuestion)
                .filter(question -> number <= question.choices().size())
                .ifPresent(question -> answer(question.choices().get(number - 1)));
    }

    /** The open question, if a click in the pool on screen can answer it. */
    public Optional<Question> clickable() {
        return asked().filter(Question::takesClicks);
    }

    /** Answers with a place in the pool, and says whether that was an answer. */
    public boolean answerAt(Extent clicked) {
        Optional<Question.Verdict> verdict = clickable().flatMap(question -> question.judgeClick(clicked));
        if (verdict.isPresent()) {
            reveal(verdict);
        }
        return verdict.isPresent();
    }

    /** Whether a click on a lane is part of an answer. */
    public boolean wantsLanes() {
        return asked().filter(LanePick.class::isInstance).isPresent();
    }

    private Optional<Question> asked() {
        return place.filter(now -> !isAway(now)).flatMap(OpenDeck::openQuestion);
    }

    public void next() {
        place.ifPresent(now -> {
            switch (now.next()) {
                case SKIP_QUESTION -> reveal(Optional.empty());
                case ANOTHER_QUESTION -> predict();
                case TURN_PAGE -> turnTo(now.deck(), now.number() + 1);
                case FINISH -> {
                    place = Optional.of(now.finish());
                    progress.update(now.finish()::bookmarkedIn);
                    publish();
                }
                case LEAVE ->
                    following(now.deck()).ifPresentOrElse(lesson -> openLesson(lesson, failure -> {}), () -> {
                        progress.update(now.finish()::bookmarkedIn);
                        leaving.accept(now.deck());
                    });
            }
        });
    }

    public void back() {
        place.ifPresent(now -> now.previous().ifPresent(number -> turnTo(now.deck(), number)));
    }

    public void close() {
        place = Optional.empty();
        presenter.accept(Optional.empty());
        publish();
    }

    /** Goes back to a card that was left for its exercise. */
    public void returnTo(OpenDeck left) {
        show(left);
    }

    /** Puts the card's own run back on screen, where the card wants it. */
    public void backToTheRun() {
        place.filter(this::isAway).ifPresent(this::show);
    }

    public void showRecording() {
        place.flatMap(now -> now.card().recording())
                .ifPresent(saved -> workbench.present(new SavedRun(
                        saved.run(),
                        saved.marks(),
                        saved.run().trace().endOfStep(saved.run().steps() / 3))));
    }

    private void resume(Supplier<Deck> deck, Consumer<Optional<Throwable>> then) {
        StudentProgress soFar = progress.get();
        load(deck, read -> read.resumeAt(soFar), then);
    }

    private void turnTo(Deck deck, int number) {
        load(() -> deck, same -> number, failure -> {});
    }

    private void load(Supplier<Deck> deck, ToIntFunction<Deck> number, Consumer<Optional<Throwable>> then) {
        workbench.runAside(
                (runner, running) -> {
                    Deck read = deck.get();
                    int at = number.applyAsInt(read);
                    return OpenDeck.at(read, at, read.card(at, runner, running));
                },
                next -> {
                    progress.update(next::bookmarkedIn);
                    show(next);
                    then.accept(Optional.empty());
                },
                failure -> then.accept(Optional.of(failure)));
    }

    private void show(OpenDeck next) {
        OpenDeck now = place.map(next::after).orElse(next);
        place = Optional.of(now);
        moving = true;
        presenter.accept(Optional.empty());
        if (isAway(now)) {
            workbench.present(new SavedRun(now.card().run(), Marks.NONE, now.cursor()));
        } else {
            publish();
            playback.jumpTo(now.cursor()); // an animation back from a later event would show the answer
        }
        moving = false;
        presenter.accept(Optional.of(now.card()));
    }

    private void reveal(Optional<Question.Verdict> verdict) {
        backToTheRun();
        conclude(verdict);
        playback.goTo(place.orElseThrow().cursor());
    }

    private void conclude(Optional<Question.Verdict> verdict) {
        OpenDeck concluded = place.orElseThrow().conclude(verdict);
        place = Optional.of(concluded);
        progress.update(soFar -> soFar.with(concluded.answerAt(Instant.now())));
        publish();
    }

    private void publish() {
        if (!wantsLanes()
                && playback.viewpoint()
                        .get()
                        .filter(shown -> shown.selection() instanceof Target.OfLanes
                                && playback.run()
                                        .filter(run ->
                                                run.trace().equals(shown.run().trace()))
                                        .isPresent())
                        .isPresent()) {
            playback.select(Target.none());
        }
        shownCard.set(place.map(now -> new ShownCard(now, now.score(progress.get()), nextWords(now), isAway(now))));
        playback.setAsking(
                place.filter(now -> !isAway(now) && now.hidesFuture()).isPresent());
    }

    private String nextWords(OpenDeck now) {
        return switch (now.next()) {
            case SKIP_QUESTION -> "Skip";
            case ANOTHER_QUESTION -> "Another";
            case TURN_PAGE -> "Next";
            case FINISH -> "Finish";
            case LEAVE -> following(now.deck()).isPresent() ? "Next lesson" : "Done";
        };
    }

    /** The next lesson of its folder or its track. */
    private Optional<Path> following(Deck deck) {
        Path open = Path.of(
                deck instanceof Deck.OfLesson lesson ? lesson.runs().lesson().source() : "");
        return Stream.concat(Stream.of(own.stream().map(Lessons.Listed::name).toList()), Lessons.trackNames().stream())
                .flatMap(names ->
                        names.stream().dropWhile(name -> !name.equals(open)).skip(1))
                .findFirst();
    }

    private boolean isAway(OpenDeck now) {
        return playback.run()
                .filter(run -> run.trace().equals(now.card().run().trace()))
                .isEmpty();
    }
}
