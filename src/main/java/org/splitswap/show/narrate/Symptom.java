package org.splitswap.show.narrate;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.show.narrate.loop.HazardSentences;

/** The ways in which a frame goes wrong. Each is marked wherever its event shows. */
public enum Symptom {
    TORN("torn"),
    ALREADY_MAPPED("already mapped"),
    OUT_OF_MEMORY("out of memory"),
    WRONG_PICK("wrong pick"),
    SKIPPED("skipped"),
    RACE(HazardSentences.label(Hazard.Kind.RACE)),
    UNWRITTEN(HazardSentences.label(Hazard.Kind.UNWRITTEN)),
    WRONG_FRAME(HazardSentences.label(Hazard.Kind.WRONG_FRAME)),
    USE_AFTER_RELEASE(HazardSentences.label(Hazard.Kind.USE_AFTER_RELEASE)),
    DEADLOCK("deadlock"),
    DROPPED("dropped"),
    TEAR("tear");

    private final String label;

    Symptom(String label) {
        this.label = label;
    }

    public static Optional<Symptom> of(Event event) {
        return Optional.ofNullable(
                switch (EventType.of(event)) {
                    case TORN_FRAME -> TORN;
                    case ALREADY_MAPPED -> ALREADY_MAPPED;
                    case OUT_OF_MEMORY -> OUT_OF_MEMORY;
                    case STALE_PICK -> WRONG_PICK;
                    case SKIP -> SKIPPED;
                    case HAZARD -> of(((Hazard) event).kind());
                    case DEADLOCK -> event instanceof HostEvent ? DEADLOCK : null;
                    case DROP -> DROPPED;
                    case SHOW -> ((DisplayEvent.Show) event).tears() ? TEAR : null;
                    default -> null;
                });
    }

    /** A symptom, and the index of its event. */
    public record Seen(Symptom symptom, int event) {}

    /** All that goes wrong in a run, in order. */
    public static List<Seen> all(Run run) {
        return IntStream.range(0, run.trace().size())
                .boxed()
                .flatMap(index -> of(run.trace().get(index).event()).map(symptom -> new Seen(symptom, index)).stream())
                .toList();
    }

    private static Symptom of(Hazard.Kind kind) {
        return switch (kind) {
            case RACE -> RACE;
            case UNWRITTEN -> UNWRITTEN;
            case WRONG_FRAME -> WRONG_FRAME;
            case USE_AFTER_RELEASE -> USE_AFTER_RELEASE;
        };
    }

    /** A hazard is a mistake in the order of commands, which need not show in any frame. */
    public boolean isHazard() {
        return this == RACE || this == UNWRITTEN || this == WRONG_FRAME || this == USE_AFTER_RELEASE;
    }

    public String label() {
        return label;
    }
}
