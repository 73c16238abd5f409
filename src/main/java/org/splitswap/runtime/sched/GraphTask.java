package org.splitswap.runtime.sched;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.splitswap.runtime.exec.LaneKind;

/**
 * A node of a task graph. Its work is no business of the scheduler's.
 *
 * @param expectedNanos for each kind of lane that it may run on, how long policies expect it to take there
 * @param after the names of the tasks that must be done first
 * @param priority the higher, the sooner
 * @param retries how often it is tried again after failing
 */
public record GraphTask(
        String name, Map<LaneKind, Long> expectedNanos, Need need, List<String> after, int priority, int retries) {
    /** The memory that a task runs in. */
    public sealed interface Need {}

    /** None. */
    public record NoMemory() implements Need {}

    /** A block of its own, taken before it starts and returned when it ends. */
    public record FromPool(long bytes) implements Need {}

    /** A reserved block, which tasks take turns to use. */
    public record Reserved(String block) implements Need {}

    public GraphTask {
        expectedNanos = Collections.unmodifiableMap(new EnumMap<>(expectedNanos));
        after = after.stream().distinct().toList();
    }

    public Set<LaneKind> kinds() {
        return expectedNanos.keySet();
    }

    public long nanosOn(LaneKind kind) {
        return requireNonNull(expectedNanos.get(kind));
    }

    /** This task with each of its times changed, in the order of the kinds of lane. */
    public GraphTask withTimes(LongUnaryOperator change) {
        Map<LaneKind, Long> times = new EnumMap<>(LaneKind.class);
        expectedNanos.forEach((kind, nanos) -> times.put(kind, change.applyAsLong(nanos)));
        return new GraphTask(name, times, need, after, priority, retries);
    }

    public long shortestNanos() {
        return Collections.min(expectedNanos.values());
    }
}
