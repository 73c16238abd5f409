package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.runtime.pipeline.HostEvent;

/**
 * What the thread of a host loop did.
 *
 * @param blocked each lasts until the host goes on or, after a deadlock, to the end of the run
 * @param issuing the stretches in between, each with the event that ended it. On the model they take no time.
 */
public record HostSpans(Track<HostEvent.Blocks> blocked, Track<HostEvent> issuing) {
    public boolean isEmpty() {
        return blocked.spans().isEmpty() && issuing.spans().isEmpty();
    }

    /** Follows the events of a trace. */
    static final class Builder {
        private final Trace<RunState> trace;
        private final List<Span<HostEvent.Blocks>> blocked = new ArrayList<>();
        private final List<Span<HostEvent>> issuing = new ArrayList<>();
        private HostEvent.@Nullable Blocks waiting;

        /** The event with which the host last stopped or went on, or at first that of its first call. */
        private int since = Trace.START;

        private boolean ended;

        Builder(Trace<RunState> trace) {
            this.trace = trace;
        }

        void add(int index, Entry entry) {
            if (since == Trace.START && entry.origin() != null) {
                since = index;
            }
            if (ended || !(entry.event() instanceof HostEvent event)) {
                return;
            }
            if (event instanceof HostEvent.Resumes resumes) {
                // A live run may have forgotten how the wait began.
                blocked.add(TimelineBuilder.between(
                        trace,
                        since,
                        index,
                        waiting == null ? new HostEvent.Blocks(resumes.reason(), resumes.by()) : waiting));
                waiting = null;
            } else if (waiting == null) {
                issuing.add(TimelineBuilder.between(trace, since, index, event));
                waiting = event instanceof HostEvent.Blocks blocks ? blocks : null;
                ended = waiting == null;
            } else {
                ended = event instanceof HostEvent.Deadlocks;
                return;
            }
            since = index;
        }

        /** Whether the loop has returned, or is stuck for good. */
        boolean hasEnded() {
            return ended;
        }

        HostSpans build() {
            if (waiting != null) {
                blocked.add(TimelineBuilder.between(trace, since, trace.last(), waiting));
            }
            return new HostSpans(new Track<>(blocked), new Track<>(issuing));
        }
    }
}
