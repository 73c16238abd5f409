package org.splitswap.ui.panel;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.ui.model.Models;

/** Which views belong on screen. {@link Panels} says where they go. */
record WantedViews(Models models, CodeViews code, BooleanProperty chartWanted) {
    boolean codeWanted() {
        return models.display().remembered("code").orElse(0.0) > 0;
    }

    /** The views that a presenter or a lesson asks for, of those that the run has. */
    List<WindowPart> picked(Run run) {
        return models
                .display()
                .enlarged()
                .get()
                .map(List::of)
                .or(() -> models.tutor()
                        .shownCard()
                        .get()
                        .map(shownCard -> shownCard.card().show()))
                .orElse(List.of())
                .stream()
                .filter(part -> part != WindowPart.CONTROLS && part.suits(run))
                .toList();
    }

    List<WindowPart> usual(Run run) {
        return Stream.of(WindowPart.values())
                .filter(part -> part.suits(run)
                        && switch (part) {
                            // A graph whose tasks ask for no memory has a better use for the pool's room.
                            case POOL ->
                                (run.tasks().isEmpty()
                                                || run.trace()
                                                        .next(Trace.START, PoolEvent.class::isInstance)
                                                        .isPresent())
                                        && (codeWanted() || !code.called.get());
                            case TIMELINE -> true;
                            case MAP, GRAPH -> !codeWanted();
                            case CHART -> chartWanted.get();
                            case CODE -> codeWanted() || code.called.get();
                            case CONTROLS, WARP -> false;
                        })
                .toList();
    }
}
