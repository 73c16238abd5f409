package org.splitswap.base.trace;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The immutable, ordered log of a run.
 *
 * <p>A <em>cursor</em> is the index of the last event applied, or {@link #START}. Events lie in segments, each with a
 * checkpoint of the state before it. A seek replays part of one segment, so stepping back needs no undo code, and the
 * oldest segments can be dropped.
 *
 * @param <S> an immutable state
 */
public final class Trace<S> {
    /** The cursor before the first event. */
    public static final int START = -1;

    /** A seek replays at most this many events, which takes about a millisecond. Fewer would fill the heap with checkpoints. */
    static final int SEGMENT_EVENTS = 512;

    /** A figure asks for the states on both sides of an event, so a seek remembers the one so many events before its own. */
    private static final int LOOK_BACK = 2;

    private record Visited<S>(int cursor, S state) {}

    record Segment<S>(S checkpoint, List<Entry> entries) {}

    /** Every segment is full but the last, which may be empty. */
    private final List<Segment<S>> segments;

    private final BiFunction<S, Event, S> apply;

    /** A trace that has lost its beginning counts its steps and its time from what is left. */
    private final int stepsLost;

    private final long nanosLost;

    /** Only a short cut: any thread may replace it at any time. */
    private volatile @Nullable Visited<S> visited;

    Trace(List<Segment<S>> segments, BiFunction<S, Event, S> apply) {
        this.segments = List.copyOf(segments);
        this.apply = apply;
        List<Entry> oldest = segments.get(0).entries();
        boolean cut = !oldest.isEmpty() && oldest.get(0).step() > 1;
        stepsLost = cut ? oldest.get(0).step() - 1 : 0;
        nanosLost = cut ? oldest.get(0).timeNanos() : 0;
    }

    /** A trace of events that were sealed before. Steps must count up from 1, and time must not run backwards. */
    public static <S> Trace<S> of(S initial, List<Entry> entries, BiFunction<S, Event, S> apply) {
        List<Segment<S>> segments = new ArrayList<>();
        S state = initial;
        Entry last = null;
        for (int first = 0; first <= entries.size(); first += SEGMENT_EVENTS) {
            Segment<S> segment = new Segment<>(
                    state, List.copyOf(entries.subList(first, Math.min(entries.size(), first + SEGMENT_EVENTS))));
            segments.add(segment);
            for (Entry entry : segment.entries()) {
                if (!follows(last, entry)) {
                    throw new IllegalArgumentException(entry + " is out of order");
                }
                state = apply.apply(state, entry.event());
                last = entry;
            }
        }
        return new Trace<>(segments, apply);
    }

    private static boolean follows(@Nullable Entry last, Entry next) {
        return last == null
                ? next.step() == 1 && next.timeNanos() >= 0
                : next.timeNanos() >= last.timeNanos()
                        && (next.step() == last.step() || next.step() == last.step() + 1);
    }

    public int size() {
        int full = segments.size() - 1;
        return full * SEGMENT_EVENTS + segments.get(full).entries().size();
    }

    /** The cursor after the last event. */
    public int last() {
        return size() - 1;
    }

    public Entry get(int index) {
        Entry entry = segments.get(index / SEGMENT_EVENTS).entries().get(index % SEGMENT_EVENTS);
        return stepsLost == 0
                ? entry
                : new Entry(entry.timeNanos() - nanosLost, entry.step() - stepsLost, entry.event(), entry.origin());
    }

    public S stateAt(int cursor) {
        Objects.checkIndex(cursor + 1, size() + 1);
        int segment = (cursor + 1) / SEGMENT_EVENTS;
        Visited<S> from = visited;
        if (from == null || from.cursor() > cursor || from.cursor() + 1 < segment * SEGMENT_EVENTS) {
            from = new Visited<>(
                    segment * SEGMENT_EVENTS - 1, segments.get(segment).checkpoint());
        }
        S state = from.state();
        for (int index = from.cursor() + 1; index <= cursor; index++) {
            state = apply.apply(
                    state,
                    segments.get(segment).entries().get(index % SEGMENT_EVENTS).event());
            if (index == cursor - LOOK_BACK) {
                visited = new Visited<>(index, state);
            }
        }
        return state;
    }

    /** An event, and the state after it. */
    public record Replayed<S>(Entry entry, S after) {}

    /** Every event in order. */
    public Iterable<Replayed<S>> replay() {
        return () -> new Iterator<>() {
            private S state = stateAt(START);
            private int index;

            @Override
            public boolean hasNext() {
                return index < size();
            }

            @Override
            public Replayed<S> next() {
                Entry entry = get(index++);
                state = apply.apply(state, entry.event());
                return new Replayed<>(entry, state);
            }
        };
    }

    public long timeAt(int cursor) {
        return size() == 0 ? 0 : get(Math.max(0, cursor)).timeNanos();
    }

    /** The step of the event at the cursor; 0 at the start. */
    public int stepAt(int cursor) {
        return cursor == START ? 0 : get(cursor).step();
    }

    /** The cursor after the last event of a step. */
    public int endOfStep(int step) {
        return Search.first(size(), index -> get(index).step() > step) - 1;
    }

    /** The cursor after the last event at or before a time. */
    public int cursorAtTime(long timeNanos) {
        return Search.first(size(), index -> get(index).timeNanos() > timeNanos) - 1;
    }

    /** The first wanted event after the cursor. */
    public OptionalInt next(int cursor, Predicate<Event> wanted) {
        return IntStream.range(cursor + 1, size())
                .filter(index -> wanted.test(get(index).event()))
                .findFirst();
    }

    /** The last wanted event up to the cursor, which counts too. */
    public OptionalInt latest(int cursor, Predicate<Event> wanted) {
        return IntStream.iterate(cursor, index -> index > START, index -> index - 1)
                .filter(index -> wanted.test(get(index).event()))
                .findFirst();
    }

    /** The same trace without its oldest segments, keeping at least {@code events} events. */
    public Trace<S> keepingLast(int events) {
        int dropped = Math.max(0, size() - events) / SEGMENT_EVENTS;
        return new Trace<>(segments.subList(dropped, segments.size()), apply);
    }
}
