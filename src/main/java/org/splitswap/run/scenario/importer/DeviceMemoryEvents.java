package org.splitswap.run.scenario.importer;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.run.scenario.Operation;

/** What a profiler saw of one device's memory, and the steps that it comes to. */
final class DeviceMemoryEvents {
    /**
     * An allocation or, with bytes below 0, a free. The time has more digits than a double holds.
     *
     * @param total the bytes that the device's allocator had handed out afterwards, if the profiler says
     */
    record Change(BigDecimal time, long address, long bytes, OptionalLong total) {}

    private final List<Change> changes = new ArrayList<>();
    private int failures;

    void add(Change change) {
        if (changes.size() == Limits.POOL_OPERATIONS) {
            throw Operation.tooMany();
        }
        changes.add(change);
    }

    /** Counts a request that the real allocator could not meet. */
    void addFailure() {
        failures++;
    }

    int size() {
        return changes.size();
    }

    /** The steps in order of time, with a note on whatever the pool will not show. */
    List<Operation> steps(Consumer<String> notes) {
        List<Change> ordered = changes.stream()
                .filter(change -> change.bytes() != 0)
                .sorted(Comparator.comparing(Change::time))
                .toList();
        List<Operation> steps = new ArrayList<>();
        Map<Long, String> live = new HashMap<>();
        LongSummaryStatistics earlier = new LongSummaryStatistics();
        int allocations = 0;
        int unseenFrees = 0;
        for (Change change : ordered) {
            // An address that is handed out again has been freed, even if the trace missed that.
            String old = live.remove(change.address());
            if (old != null) {
                steps.add(new Operation.Free(old));
            }
            if (change.bytes() > 0) {
                String name = "t" + ++allocations;
                live.put(change.address(), name);
                steps.add(Operation.alloc(name, change.bytes()));
                unseenFrees += old == null ? 0 : 1;
            } else if (old == null) {
                earlier.accept(-change.bytes());
            }
        }
        if (earlier.getCount() > 0) {
            notes.accept("left out %s of memory from before the trace began, %s in all."
                    .formatted(Counts.of(earlier.getCount(), "free"), Counts.of(earlier.getSum(), "byte")));
        }
        long resident = heldAtStart(ordered) - earlier.getSum();
        if (resident > 0) {
            notes.accept(
                    "the program held %s from before the trace began until its end. The pool and its peak leave that out."
                            .formatted(Counts.of(resident, "byte")));
        }
        if (unseenFrees > 0) {
            notes.accept("added %s that the trace missed, where an address in use is handed out again."
                    .formatted(Counts.of(unseenFrees, "free")));
        }
        if (failures > 0) {
            notes.accept("left out %s that ran out of memory in the program itself."
                    .formatted(Counts.of(failures, "request")));
        }
        return steps;
    }

    /** The first total, less what the trace itself has added up to there. */
    private static long heldAtStart(List<Change> ordered) {
        long added = 0;
        for (Change change : ordered) {
            added += change.bytes();
            if (change.total().orElse(-1) >= 0) {
                return change.total().getAsLong() - added;
            }
        }
        return 0;
    }
}
