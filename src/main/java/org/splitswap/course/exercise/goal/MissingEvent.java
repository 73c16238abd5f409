package org.splitswap.course.exercise.goal;

import java.util.Optional;
import org.splitswap.course.question.EventAnchor;

/** What was seen and what was wanted, when a run lacks the event at which a goal is judged. */
record MissingEvent(String seen, String wanted) {
    static MissingEvent of(EventAnchor anchor) {
        return anchor.needsOne()
                .flatMap(MissingEvent::ofRequest)
                .orElseGet(() -> new MissingEvent("no '" + anchor.text() + "' in the run", "there is one"));
    }

    private static Optional<MissingEvent> ofRequest(EventAnchor.Events events) {
        return switch (events.type()) {
            case ALLOCATE ->
                Optional.of(events.name()
                        .map(name -> new MissingEvent(name + " gets no block", "it gets one"))
                        .orElse(new MissingEvent("no request gets a block", "one does")));
            case OUT_OF_MEMORY ->
                Optional.of(events.name()
                        .map(name -> new MissingEvent(name + " is not refused", "it is"))
                        .orElse(new MissingEvent("no request is refused", "one is")));
            default -> Optional.empty();
        };
    }
}
