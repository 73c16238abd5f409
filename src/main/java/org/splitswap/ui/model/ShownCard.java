package org.splitswap.ui.model;

import java.util.Optional;
import org.splitswap.course.OpenDeck;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.question.Question;

/**
 * What the lesson panel shows.
 *
 * @param away whether another run than the card's is on screen
 */
public record ShownCard(OpenDeck place, String score, String nextWords, boolean away) {
    public Card card() {
        return place.card();
    }

    public String heading() {
        return place.heading();
    }

    public Optional<OpenDeck.Outcome> outcome() {
        return place.outcome();
    }

    public Optional<Question> openQuestion() {
        return place.openQuestion();
    }

    public boolean hasBack() {
        return place.previous().isPresent();
    }

    public boolean finished() {
        return place.finished();
    }
}
