package org.splitswap.base.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns events that arrive late and out of order into a {@link Trace}.
 *
 * <p>An event is a <em>draft</em> until no earlier one can arrive. It is then <em>sealed</em>: it gets its index and
 * step, and is applied to the state. Drafts are sealed by time, then by cause, then in the order of arrival, so an
 * effect never precedes its cause, even on the same nanosecond.
 *
 * @param <S> an immutable state
 */
public final class TraceBuilder<S> implements EventSink {
    /**
     * While a run goes on, only the settled drafts beyond this many are sealed. That takes no time from a short measured run, and
     * from a long one a little at each event and never a pause.
     */
    private static final int DRAFTS_KEPT = 16_384;

    private record Draft(
            Moment moment,
            Phase phase,
            long arrival,
            Event event,
            @Nullable Origin origin) implements Comparable<Draft> {
        @Override
        public int compareTo(Draft other) {
            int order = moment.compareTo(other.moment);
            order = order != 0 ? order : phase.compareTo(other.phase);
            return order != 0 ? order : Long.compare(arrival, other.arrival);
        }
    }

    private final BiFunction<S, Event, S> apply;
    private final BiFunction<S, Event, S> applyFirst;

    /** Only these may still be overtaken. They are few, so keeping them in order is cheap. */
    private final PriorityQueue<Draft> unsettled = new PriorityQueue<>();

    private final Deque<Draft> settled = new ArrayDeque<>();
    private final List<Trace.Segment<S>> segments = new ArrayList<>();
    private final List<Entry> openSegment = new ArrayList<>();
    private S checkpoint;
    private S state;
    private long causes;
    private long arrivals;
    private Moment lastSealed = new Moment(0, -1, false);
    private long newestCause = -1;
    private int step;

    public TraceBuilder(S initial, BiFunction<S, Event, S> apply) {
        this(initial, apply, apply);
    }

    /** For a maker of events that has some of the states already. {@code applyFirst} gets each event once, as it is sealed. */
    public TraceBuilder(S initial, BiFunction<S, Event, S> apply, BiFunction<S, Event, S> applyFirst) {
        this.apply = apply;
        this.applyFirst = applyFirst;
        checkpoint = initial;
        state = initial;
    }

    @Override
    public Moment newCause(long timeNanos) {
        return new Moment(timeNanos, causes++, true);
    }

    @Override
    public void add(Moment moment, Phase phase, Event event, @Nullable Origin origin) {
        if (moment.compareTo(settled.isEmpty() ? lastSealed : settled.getLast().moment()) < 0) {
            throw new IllegalStateException(event + " is earlier than an event that is already settled");
        }
        unsettled.add(new Draft(moment, phase, arrivals++, event, origin));
    }

    @Override
    public void settledBefore(long timeNanos) {
        while (!unsettled.isEmpty() && unsettled.element().moment().timeNanos() < timeNanos) {
            settled.add(unsettled.remove());
        }
        sealAllBut(DRAFTS_KEPT);
    }

    /** Seals every draft. Nothing may be under way that could still report an earlier event. */
    public void sealDrafts() {
        settledBefore(Long.MAX_VALUE);
        sealAllBut(0);
    }

    /** Seals every draft and returns the trace so far. */
    public Trace<S> seal() {
        sealDrafts();
        return settled();
    }

    /** Drops the oldest segments, keeping at least so many events. */
    public void forgetAllBut(int events) {
        segments.subList(0, Math.max(0, segments.size() - events / Trace.SEGMENT_EVENTS - 1))
                .clear();
    }

    /** The trace as far as it is settled, while the run goes on. */
    public Trace<S> settled() {
        sealAllBut(0);
        List<Trace.Segment<S>> all = new ArrayList<>(segments);
        all.add(new Trace.Segment<>(checkpoint, List.copyOf(openSegment)));
        return new Trace<>(all, apply);
    }

    private void sealAllBut(int kept) {
        while (settled.size() > kept) {
            Draft draft = settled.remove();
            if (opensStep(draft)) {
                step++;
            }
            newestCause = Math.max(newestCause, draft.moment().cause());
            lastSealed = draft.moment();
            state = applyFirst.apply(state, draft.event());
            openSegment.add(new Entry(lastSealed.timeNanos(), step, draft.event(), draft.origin()));
            if (openSegment.size() == Trace.SEGMENT_EVENTS) {
                segments.add(new Trace.Segment<>(checkpoint, List.copyOf(openSegment)));
                openSegment.clear();
                checkpoint = state;
            }
        }
    }

    /**
     * Each cause opens one step, with its first event. On a real device an effect may trail its cause until the next step
     * has begun; it then joins that one, so a run has the same number of steps whatever its timing.
     */
    private boolean opensStep(Draft draft) {
        long cause = draft.moment().cause();
        return draft.moment().opensStep()
                && (cause > newestCause || (draft.phase() == Phase.ENDING && cause != lastSealed.cause()));
    }
}
