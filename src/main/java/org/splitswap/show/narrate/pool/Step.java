package org.splitswap.show.narrate.pool;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;

/** The events of one step, with the state and the time at its end. */
public record Step(int number, List<Event> events, int lastCursor, RunState after, long endNanos) {

    public static Step of(Run run, int number) {
        Trace<RunState> trace = run.trace();
        int last = run.cursorAtStep(number);
        List<Event> events = IntStream.rangeClosed(trace.endOfStep(number - 1) + 1, last)
                .mapToObj(index -> trace.get(index).event())
                .toList();
        return new Step(number, events, last, trace.stateAt(last), trace.timeAt(last));
    }

    /** The index in the trace of one of these events. */
    public int cursorOf(Event event) {
        return lastCursor - (events.size() - 1 - events.indexOf(event));
    }

    public <E> Stream<E> all(Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast);
    }

    public <E> Optional<E> first(Class<E> type) {
        return all(type).findFirst();
    }
}
