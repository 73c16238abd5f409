package org.splitswap.show.narrate;

import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;

/** The ways in which a frame goes wrong. Each is marked wherever its event shows. */
public enum Symptom {
    TORN(EventType.TORN_FRAME, "torn"),
    ALREADY_MAPPED(EventType.ALREADY_MAPPED, "already mapped"),
    OUT_OF_MEMORY(EventType.OUT_OF_MEMORY, "out of memory"),
    WRONG_PICK(EventType.STALE_PICK, "wrong pick"),
    SKIPPED(EventType.SKIP, "skipped");

    private final EventType type;
    private final String label;

    Symptom(EventType type, String label) {
        this.type = type;
        this.label = label;
    }

    public static Optional<Symptom> of(Event event) {
        return Stream.of(values())
                .filter(symptom -> symptom.type.matches(event))
                .findFirst();
    }

    public String label() {
        return label;
    }
}
