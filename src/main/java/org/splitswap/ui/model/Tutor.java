package org.splitswap.ui.model;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.BadInputException;
import org.splitswap.course.Deck;
import org.splitswap.course.StudentProgress;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.LessonRuns;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.course.lesson.Prose;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.Kept;
import org.splitswap.ui.Home;

/** Takes a student through lessons, practice and predictions. While a question about a run is open or to come, its future is hidden. */
public final class Tutor {
    /** How a question ended. A skipped one has the right answer's verdict. */
    public record Outcome(StudentProgress.Result result, Question.Verdict verdict) {}

    /**
     * What the student sees.
     *
     * @param away whether another run than the card's is on screen
     * @param finished whether the last page has been turned
     */
    public record Sitting(
            String heading,
            Card card,
            Optional<Outcome> outcome,
            String score,
            boolean hasBack,
            String nextWords,
            boolean away,
            boolean finished) {
        public Optional<Question> openQuestion() {
            return card.question().filter(question -> outcome.isEmpty() && !finished);
        }
    }

    private record Seat(Deck deck, int number, Card card, boolean finished) {}

    private final Workbench workbench;
    private final Playback playback;
    private final Kept<StudentProgress> studentProgress;
    private final ReadOnlyObjectWrapper<Optional<Sitting>> sitting = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final Map<Integer, Outcome> outcomes = new HashMap<>();
    private Optional<Seat> seat = Optional.empty();
    private List<Lessons.Listed> own = List.of();
    private boolean moving;

    /** Whether the student has chosen to see the future of this card. */
    private boolean peeked;

    public Tutor(Workbench workbench, Home home) {
        this.workbench = workbench;
        playback = workbench.playback();
        studentProgress = home.studentProgress();
        playback.onRun(run -> publish());
        playback.onCursor((run, cursor) -> sitting.get()
                .filter(now -> !moving && !now.away())
                .ifPresent(now -> {
                    peeked = !playback.hidesFuture();
                    // Looking at the answer, by stepping on or by showing the future, is skipping the question.
                    now.openQuestion()
                            .filter(question ->
                                    peeked || cursor > question.stops().asked())
                            .ifPresent(question -> conclude(question, Optional.empty()));
                }));
    }

    public ReadOnlyObjectProperty<Optional<Sitting>> sitting() {
        return sitting.getReadOnlyProperty();
    }

    public StudentProgress studentProgress() {
        return studentProgress.get();
    }

    /** The lessons of the folder that was opened last. */
    public List<Lessons.Listed> ownLessons() {
        return own;
    }

    /** Opens a lesson where the student left it. */
    public void openLesson(Path name, Consumer<Optional<Throwable>> then) {
        DeviceChoice device = workbench.usersDevice();
        StudentProgress progress = studentProgress.get();
        sit(
                () -> new Deck.OfLesson(new LessonRuns(Lessons.open(name)), device),
                deck -> Optional.ofNullable(progress.places().get(deck.title())).stream()
                        .flatMapToInt(place -> IntStream.range(0, deck.size())
                                .filter(page -> deck.bookmark(page).equals(place.page())))
                        .findFirst()
                        .orElse(0),
                then);
    }

    /** Lists a folder's lessons, and opens the first that is not finished. */
    public void openFolder(Path folder, Consumer<Optional<Throwable>> then) {
        own = Lessons.in(folder);
        openLesson(
                own.stream()
                        .filter(lesson -> !isFinished(lesson))
                        .findFirst()
                        .orElse(own.get(0))
                        .name(),
                then);
    }

    public boolean isFinished(Lessons.Listed lesson) {
        return Optional.ofNullable(studentProgress.get().places().get(lesson.title()))
                .filter(StudentProgress.Place::finished)
                .isPresent();
    }

    public void practise() {
        Deck deck = new Deck.OfPractice();
        int done = (int) answersIn(deck).map(StudentProgress.Answer::page).distinct().count();
        sit(() -> deck, any -> done, failure -> {});
    }

    /** Asks the next question that the run on screen has. */
    public void predict() {
        playback.run()
                .ifPresent(run -> Prediction.after(run, playback.cursor().get())
                        .findFirst()
                        .ifPresentOrElse(
                                question -> {
                                    Card card = new Card(
                                            "Predict",
                                            run,
                                            question.stops().revealed(),
                                            List.of(),
                                            Prose.NONE,
                                            Optional.of(question),
                                            Prose.NONE,
                                            Optional.empty());
                                    take(new Seat(new Deck.Lone(card), 0, card, false));
                                },
                                () -> workbench.tell("There is nothing to predict after this point in the run.")));
    }

    public void answer(String answer) {
        sitting.get().flatMap(Sitting::openQuestion).ifPresent(question -> {
            try {
                Question.Verdict verdict = question.judge(answer);
                backToTheRun();
                conclude(question, Optional.of(verdict));
                playback.goTo(question.stops().revealed());
            } catch (BadInputException e) {
                workbench.complain(e);
            }
        });
    }

    /** Gives the answer with this number, counting from 1, if there is one. */
    public void choose(int number) {
        sitting.get()
                .flatMap(Sitting::openQuestion)
                .filter(question -> number <= question.choices().size())
                .ifPresent(question -> answer(question.choices().get(number - 1)));
    }

    /** Whether a click in the pool is an answer. */
    public boolean wantsAddress() {
        return sitting.get()
                .filter(now -> !now.away())
                .flatMap(Sitting::openQuestion)
                .filter(question -> question.choices().isEmpty())
                .isPresent();
    }

    /** Skips an open question; else turns the page; else finishes the lesson; else goes on to the next. */
    public void next() {
        seat.ifPresent(now -> {
            Optional<Question> open = sitting.get().flatMap(Sitting::openQuestion);
            if (open.isPresent()) {
                backToTheRun();
                conclude(open.get(), Optional.empty());
                playback.goTo(open.get().stops().revealed());
            } else if (now.deck() instanceof Deck.Lone) {
                predict();
            } else if (now.finished()) {
                following(now.deck())
                        .ifPresentOrElse(lesson -> openLesson(lesson.name(), failure -> {}), this::practise);
            } else if (now.number() + 1 < now.deck().size()) {
                sit(now::deck, deck -> now.number() + 1, failure -> {});
            } else {
                studentProgress.update(book -> book.at(now.deck().title(), "", true));
                seat = Optional.of(new Seat(now.deck(), now.number(), now.card(), true));
                publish();
            }
        });
    }

    public void back() {
        seat.filter(now -> now.number() > 0 || now.finished())
                .ifPresent(now -> sit(now::deck, deck -> now.number() - (now.finished() ? 0 : 1), failure -> {}));
    }

    public void close() {
        seat = Optional.empty();
        publish();
    }

    /** Puts the card's own run back on screen, where the card wants it. */
    public void backToTheRun() {
        seat.filter(this::isAway).ifPresent(this::take);
    }

    public void showRecording() {
        seat.flatMap(now -> now.card().recording())
                .ifPresent(saved -> workbench.present(new SavedRun(
                        saved.run(),
                        saved.marks(),
                        saved.run().trace().endOfStep(saved.run().steps() / 3))));
    }

    private void sit(Supplier<Deck> deck, ToIntFunction<Deck> number, Consumer<Optional<Throwable>> then) {
        workbench.runAside(
                (runner, progress) -> {
                    Deck read = deck.get();
                    int at = number.applyAsInt(read);
                    return new Seat(read, at, read.card(at, runner, progress), false);
                },
                next -> {
                    studentProgress.update(
                            book -> book.at(next.deck().title(), next.deck().bookmark(next.number()), false));
                    take(next);
                    then.accept(Optional.empty());
                },
                failure -> then.accept(Optional.of(failure)));
    }

    private void take(Seat next) {
        if (seat.filter(old -> old.deck().equals(next.deck())).isEmpty()) {
            outcomes.clear();
        }
        seat = Optional.of(next);
        peeked = false;
        Card card = next.card();
        int cursor = card.question()
                .map(question -> outcomes.containsKey(next.number())
                        ? question.stops().revealed()
                        : question.stops().asked())
                .orElse(card.cursor());
        moving = true;
        if (isAway(next)) {
            workbench.present(new SavedRun(card.run(), Marks.NONE, cursor));
        } else {
            publish();
            playback.jumpTo(cursor); // an animation back from a later event would show the answer
        }
        moving = false;
    }

    private void conclude(Question question, Optional<Question.Verdict> verdict) {
        Seat now = seat.orElseThrow();
        StudentProgress.Result result = verdict.map(given -> given.right() ? StudentProgress.Result.RIGHT : StudentProgress.Result.WRONG)
                .orElse(StudentProgress.Result.SKIPPED);
        outcomes.put(
                now.number(), new Outcome(result, verdict.orElseGet(() -> question.judge(question.rightAnswer()))));
        studentProgress.update(book -> book.with(new StudentProgress.Answer(
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                now.deck().title(),
                now.card().title(),
                question.prompt(),
                verdict.map(Question.Verdict::given).orElse(""),
                question.rightAnswer(),
                result)));
        publish();
    }

    private void publish() {
        sitting.set(seat.map(now -> new Sitting(
                now.deck().title() + " · " + now.deck().place(now.number()),
                now.card(),
                Optional.ofNullable(outcomes.get(now.number())),
                score(now.deck()),
                now.number() > 0 || now.finished(),
                nextWords(now),
                isAway(now),
                now.finished())));
        boolean asking = sitting.get().flatMap(Sitting::openQuestion).isPresent();
        playback.setAsking(seat.filter(now -> !isAway(now) && (asking || (!peeked && asksLater(now))))
                .isPresent());
    }

    private boolean asksLater(Seat now) {
        return now.deck().laterQuestions(now.number()).anyMatch(later -> !outcomes.containsKey(later));
    }

    private String nextWords(Seat now) {
        if (now.finished()) {
            return following(now.deck()).isPresent() ? "Next lesson" : "Practise";
        }
        if (now.card().question().isPresent() && !outcomes.containsKey(now.number())) {
            return "Skip";
        }
        return now.deck() instanceof Deck.Lone
                ? "Another"
                : now.number() + 1 < now.deck().size() ? "Next" : "Finish";
    }

    /** Only the first answer to each question counts. */
    private String score(Deck deck) {
        Collection<StudentProgress.Result> firsts = answersIn(deck)
                .collect(Collectors.toMap(
                        answer -> deck instanceof Deck.Lone ? answer.question() : answer.page(),
                        StudentProgress.Answer::result,
                        (first, later) -> first))
                .values();
        return firsts.isEmpty()
                ? ""
                : Collections.frequency(firsts, StudentProgress.Result.RIGHT) + " of " + firsts.size() + " right";
    }

    private Stream<StudentProgress.Answer> answersIn(Deck deck) {
        return studentProgress.get().answers().stream()
                .filter(answer -> answer.lesson().equals(deck.title()));
    }

    private Optional<Lessons.Listed> following(Deck deck) {
        return Stream.of(own, Lessons.course())
                .flatMap(lessons -> lessons.stream()
                        .dropWhile(lesson -> !lesson.title().equals(deck.title()))
                        .skip(1))
                .findFirst();
    }

    private boolean isAway(Seat now) {
        return playback.run()
                .filter(run -> run.trace().equals(now.card().run().trace()))
                .isEmpty();
    }
}
