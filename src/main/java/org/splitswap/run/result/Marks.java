package org.splitswap.run.result;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.TaskEvent;

/**
 * What a user has added to a run's timeline.
 *
 * @param notes by the index of the event that opened their span
 */
public record Marks(SortedMap<Integer, String> notes, Optional<Measure> measure) {
    public static final Marks NONE = new Marks(new TreeMap<>(), Optional.empty());

    /** A measuring tape between two times. */
    public record Measure(long fromNanos, long toNanos) {
        public static Measure between(long one, long other) {
            return new Measure(Math.min(one, other), Math.max(one, other));
        }

        public long nanos() {
            return toNanos - fromNanos;
        }

        public String words() {
            return "%s, from %s to %s".formatted(Times.format(nanos()), Times.format(fromNanos), Times.format(toNanos));
        }
    }

    public Marks {
        notes = Collections.unmodifiableSortedMap(new TreeMap<>(notes));
    }

    /** A blank text removes the note. */
    public Marks withNote(int event, String text) {
        SortedMap<Integer, String> changed = new TreeMap<>(notes);
        changed.put(event, text.replaceAll("[\\s\\p{Cc}]+", " ").strip());
        changed.remove(event, "");
        return new Marks(changed, measure);
    }

    public Marks withMeasure(Optional<Measure> newMeasure) {
        return new Marks(notes, newMeasure);
    }

    /** The notes, on the spans of the same work in another run. The tape's times would mean nothing there. */
    public Marks carried(Run from, Run to) {
        Marks carried = NONE;
        for (Map.Entry<Integer, String> note : notes.entrySet()) {
            Event old = from.trace().get(note.getKey()).event();
            OptionalInt same = to.trace()
                    .next(
                            Trace.START,
                            event -> event.getClass().equals(old.getClass())
                                    && event instanceof TaskEvent work
                                    && work.subject()
                                            .name()
                                            .equals(((TaskEvent) old).subject().name()));
            carried = same.isPresent() ? carried.withNote(same.getAsInt(), note.getValue()) : carried;
        }
        return carried;
    }

    /** What the notes say, whichever spans they are on. */
    public List<String> texts() {
        return notes.values().stream().sorted().toList();
    }

    /** Notes are numbered from 1, in the order of the run. */
    public int numberOf(int event) {
        return notes.headMap(event).size() + 1;
    }
}
