package org.splitswap.runtime.pipeline.host;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The numbers by which a loop knows its queues, its buffers or its events. They count from 1, since 0 is none. */
final class Handles<T> {
    private final Map<Integer, T> byNumber = new LinkedHashMap<>();
    private int last;

    int add(T thing) {
        byNumber.put(++last, thing);
        return last;
    }

    Optional<T> get(int handle) {
        return Optional.ofNullable(byNumber.get(handle));
    }

    int size() {
        return byNumber.size();
    }

    /** For an endless run: once there are twice as many as it keeps, forgets the older half of those that are spent. */
    void forgetAllBut(int kept, Predicate<T> spent) {
        if (byNumber.size() > 2 * kept) {
            byNumber.entrySet().removeIf(entry -> entry.getKey() <= last - kept && spent.test(entry.getValue()));
        }
    }
}
