package org.splitswap.course;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.question.Question;

/**
 * A student at one card of a deck, and the rules that hold there: what comes next, what counts, and what stays hidden.
 *
 * @param finished whether the last page has been turned
 * @param outcomes of the questions that have ended since the deck was opened, by the number of their card
 * @param peeked whether the student has chosen to see the future of this card
 */
public record OpenDeck(
        Deck deck, int number, Card card, boolean finished, Map<Integer, Outcome> outcomes, boolean peeked) {
    /** How a question ended. A skipped one has the right answer's verdict. */
    public record Outcome(StudentProgress.Result result, Question.Verdict verdict) {}

    /** What going on does. */
    public enum Next {
        SKIP_QUESTION,
        ANOTHER_QUESTION,
        TURN_PAGE,
        FINISH,
        LEAVE
    }

    public static OpenDeck at(Deck deck, int number, Card card) {
        return new OpenDeck(deck, number, card, false, Map.of(), false);
    }

    /** This card, reached from another. Within a deck, the questions that have ended stay so. */
    public OpenDeck after(OpenDeck earlier) {
        return new OpenDeck(
                deck, number, card, finished, deck.equals(earlier.deck) ? earlier.outcomes : Map.of(), false);
    }

    public OpenDeck finish() {
        return new OpenDeck(deck, number, card, true, outcomes, peeked);
    }

    public OpenDeck withPeeked(boolean now) {
        return new OpenDeck(deck, number, card, finished, outcomes, now);
    }

    /** Ends the open question, with the verdict on an answer or else by skipping it. */
    public OpenDeck conclude(Optional<Question.Verdict> verdict) {
        Question question = openQuestion().orElseThrow();
        Map<Integer, Outcome> all = new HashMap<>(outcomes);
        all.put(
                number,
                verdict.map(given -> new Outcome(
                                given.right() ? StudentProgress.Result.RIGHT : StudentProgress.Result.WRONG, given))
                        .orElseGet(() ->
                                new Outcome(StudentProgress.Result.SKIPPED, question.judge(question.rightAnswer()))));
        return new OpenDeck(deck, number, card, finished, Map.copyOf(all), peeked);
    }

    /** What progress keeps of this card's question, which has ended. */
    public StudentProgress.Answer answerAt(Instant time) {
        Question question = card.question().orElseThrow();
        Outcome outcome = outcome().orElseThrow();
        return new StudentProgress.Answer(
                time.truncatedTo(ChronoUnit.SECONDS).toString(),
                deck.id(),
                deck instanceof Deck.OfLesson ? deck.bookmark(number) : card.title(),
                question.prompt(),
                outcome.result() == StudentProgress.Result.SKIPPED
                        ? ""
                        : outcome.verdict().given(),
                question.rightAnswer(),
                outcome.result());
    }

    public StudentProgress bookmarkedIn(StudentProgress progress) {
        return progress.at(deck.id(), finished ? "" : deck.bookmark(number), finished);
    }

    public Optional<Outcome> outcome() {
        return Optional.ofNullable(outcomes.get(number));
    }

    public Optional<Question> openQuestion() {
        return finished || outcome().isPresent() ? Optional.empty() : card.question();
    }

    /** Looking at the answer, by stepping on or by showing the future, is skipping the question. */
    public boolean givesAnswerAway(int cursor) {
        return openQuestion()
                .filter(question -> !card.presentation().needsFuture())
                .filter(question -> peeked || cursor > question.stops().asked())
                .isPresent();
    }

    /** The future is hidden while a question about this run is open or to come. */
    public boolean hidesFuture() {
        return (openQuestion().isPresent() && !card.presentation().needsFuture())
                || (!peeked && deck.laterQuestions(number).anyMatch(later -> !outcomes.containsKey(later)));
    }

    /** Where in its run the card stands. */
    public int cursor() {
        return card.question()
                .map(question -> outcome().isPresent()
                        ? question.stops().revealed()
                        : question.stops().asked())
                .orElse(card.cursor());
    }

    public Next next() {
        if (openQuestion().isPresent()) {
            return Next.SKIP_QUESTION;
        }
        if (deck instanceof Deck.Lone) {
            return Next.ANOTHER_QUESTION;
        }
        if (!finished && number + 1 < deck.size()) {
            return Next.TURN_PAGE;
        }
        return finished || (deck instanceof Deck.OfLesson lesson && lesson.isTour()) ? Next.LEAVE : Next.FINISH;
    }

    /** The card that going back leads to, if there is one. */
    public OptionalInt previous() {
        return finished ? OptionalInt.of(number) : number > 0 ? OptionalInt.of(number - 1) : OptionalInt.empty();
    }

    public String heading() {
        return deck.title() + " · " + deck.place(number);
    }

    /** Only the first answer to each question counts. */
    public String score(StudentProgress progress) {
        Collection<StudentProgress.Result> firsts = progress.answersIn(deck.id())
                .collect(Collectors.toMap(
                        answer -> deck instanceof Deck.Lone ? answer.question() : answer.page(),
                        StudentProgress.Answer::result,
                        (first, later) -> first))
                .values();
        return firsts.isEmpty()
                ? ""
                : Collections.frequency(firsts, StudentProgress.Result.RIGHT) + " of " + firsts.size() + " right";
    }
}
