package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.sched.GraphEvent;

/**
 * What a run asked of its pool, whether it got it or not.
 *
 * @param failed the requests that never got a block. One that fitted after defragmenting is not among them.
 * @param peakBytes the most that was wanted at once. A failed request counts until its name is freed or asks again.
 */
public record Demand(int requests, List<Request> failed, long peakBytes) {
    /** So many bytes, under a name. */
    public record Request(String name, long bytes) {}

    /** Counts as the events go by. */
    static final class Tally {
        private final List<Request> failed = new ArrayList<>();

        /** For each name whose last request failed, the bytes that it wants and does not have. */
        private final Map<String, Long> unmet = new HashMap<>();

        private final Map<String, Long> granted = new HashMap<>();
        private long unmetBytes;
        private int requests;
        private long peakBytes;
        private int stepOfLastFailure;

        /** Takes an event, after which the blocks have asked for {@code live} bytes. */
        void add(Entry entry, long live, boolean endsStep) {
            Event event = entry.event();
            if (event instanceof PoolEvent.OutOfMemory failure) {
                fail(failure.name(), failure.noFit().requested(), granted.getOrDefault(failure.name(), 0L), live);
                stepOfLastFailure = entry.step();
            } else if (event instanceof GraphEvent.Deadlock stuck) {
                fail(stuck.task().name(), stuck.noFit().requested(), 0, live);
                forget(stuck.task().name()); // a task that has failed wants nothing more
            } else if (event instanceof PoolEvent.Allocate allocate) {
                if (entry.step() == stepOfLastFailure
                        && failed.get(failed.size() - 1)
                                .name()
                                .equals(allocate.block().name())) {
                    failed.remove(failed.size() - 1); // the same request again, after defragmenting
                    requests--;
                    stepOfLastFailure = 0;
                }
                grant(allocate.block());
            } else if (event instanceof PoolEvent.Resize resize) {
                grant(resize.block());
            } else if (event instanceof PoolEvent.Free free && !free.outgrown()) {
                granted.remove(free.block().name());
                forget(free.block().name());
            } else if (event instanceof PoolEvent.NothingToFree nothing) {
                forget(nothing.name());
            }
            peakBytes = Math.max(peakBytes, endsStep ? live + unmetBytes : 0);
        }

        Demand total() {
            return new Demand(requests, List.copyOf(failed), peakBytes);
        }

        private void grant(Block block) {
            requests++;
            granted.put(block.name(), block.requested());
            forget(block.name());
        }

        private void fail(String name, long bytes, long alreadyHeld, long live) {
            requests++;
            failed.add(new Request(name, bytes));
            forget(name);
            unmet.put(name, bytes - alreadyHeld);
            unmetBytes += bytes - alreadyHeld;
            peakBytes = Math.max(peakBytes, live + unmetBytes);
        }

        private void forget(String name) {
            unmetBytes -= Objects.requireNonNullElse(unmet.remove(name), 0L);
        }
    }
}
