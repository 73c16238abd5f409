package org.splitswap.ui.guide;

import java.util.OptionalInt;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.lesson.Card;
import org.splitswap.course.lesson.Presentation;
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

    static void follow(Models models) {
        CardPresentation views = new CardPresentation(models);
        models.tutor().onCard(card -> {
            views.apply(card.map(Card::presentation).orElse(Presentation.USUAL));
            views.until = card.flatMap(shown -> shown.presentation().until().map(until -> until.cursorIn(shown.run())))
                    .orElse(Trace.START);
        });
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
