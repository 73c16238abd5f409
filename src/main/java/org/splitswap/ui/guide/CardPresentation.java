package org.splitswap.ui.guide;

import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.exercise.answer.AnswerKind;
import org.splitswap.course.exercise.answer.EditedAnswer;
import org.splitswap.course.exercise.answer.StepsAnswer;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.Presentation;
import org.splitswap.show.figure.Detail;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;

/** Has the views show a card's run as the card asks, and puts them back when the lesson is closed. */
final class CardPresentation {
    private final Playback playback;
    private final Lab lab;
    private Presentation applied = Presentation.USUAL;
    /** The event at which playing pauses. */
    private int until = Trace.START;

    private CardPresentation(Models models) {
        playback = models.playback();
        lab = models.lab();
        playback.onRun(run -> until = Trace.START);
        playback.pauseAt(target ->
                playback.cursor().get() < until && until <= target ? OptionalInt.of(until) : OptionalInt.empty());
    }

    static void follow(Models models, LessonExercise exercise) {
        CardPresentation views = new CardPresentation(models);
        exercise.lessonPage()
                .subscribe((old, page) -> models.playback()
                        .hide(page.flatMap(shown -> models.coach()
                                        .shown()
                                        .get()
                                        .map(open -> unexplained(
                                                shown.card(), open.exercise().kind())))
                                .orElse(Set.of())));
        models.tutor().onCard(card -> {
            views.apply(card.map(Card::presentation).orElse(Presentation.USUAL));
            views.until = card.flatMap(shown -> shown.presentation().until().map(until -> until.cursorIn(shown.run())))
                    .orElse(Trace.START);
        });
    }

    /**
     * What stays hidden in a page's exercise. The figures are how a student sees what a change did, and the sentence says why a step
     * failed. A program can go wrong in any way, so it gets every row.
     */
    private static Set<Detail> unexplained(Card page, AnswerKind kind) {
        if (!(kind instanceof EditedAnswer)) {
            return Set.of();
        }
        Set<Detail> needed =
                kind instanceof StepsAnswer ? Set.of(Detail.FIGURES, Detail.SENTENCE) : Set.of(Detail.FIGURES);
        return page.presentation().hidden().stream()
                .filter(detail -> !needed.contains(detail))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** What neither the last card nor this one sets is the user's own choice, and stays. */
    private void apply(Presentation wanted) {
        Presentation old = applied;
        applied = wanted;
        playback.hide(wanted.hidden());
        if (wanted.rows().isPresent() || old.rows().isPresent()) {
            playback.setRows(wanted.rows());
        }
        if (wanted.binary() || old.binary()) {
            playback.setBinary(wanted.binary());
        }
        if (wanted.speed() != old.speed()) {
            playback.setSpeed(wanted.speed());
        }
        if (!old.compared().isEmpty() || !old.allocators().isEmpty()) {
            lab.stopComparing();
        }
        if (!wanted.compared().isEmpty()) {
            lab.compare(wanted.compared());
        }
        if (!wanted.allocators().isEmpty()) {
            lab.pools().compare(wanted.allocators());
        }
    }
}
