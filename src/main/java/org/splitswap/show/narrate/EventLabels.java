package org.splitswap.show.narrate;

import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.narrate.launch.WarpSentences;
import org.splitswap.show.narrate.loop.HazardSentences;
import org.splitswap.show.narrate.pool.Notation;

/** An event in a few words, for a table. */
public final class EventLabels {
    private EventLabels() {}

    /** With the addresses and sizes of the run's pool. */
    public static String of(Event event, Notation notation) {
        if (event instanceof PoolEvent change
                && change.owner().isEmpty()
                && change.place().isPresent()) {
            Extent place = change.place().get();
            return "%s %s @%s".formatted(type(event), notation.size(place.size()), notation.address(place.offset()));
        }
        return of(event);
    }

    public static String of(Event event) {
        if (event instanceof WarpEvent change) {
            return WarpSentences.label(change);
        }
        if (event instanceof HostEvent host) {
            return ofHost(host);
        }
        if (event instanceof Hazard hazard) {
            return "%s: %s".formatted(HazardSentences.label(hazard.kind()), hazard.buffer());
        }
        if (event instanceof DisplayEvent display) {
            return Symptom.of(event)
                            .filter(Symptom.TEAR::equals)
                            .map(Symptom::label)
                            .orElse(EventType.of(event).word()) + " " + display.frame();
        }
        return (type(event) + " " + about(event)).strip();
    }

    private static String type(Event event) {
        return switch (EventType.of(event)) {
            case BUDDY_TEST -> "test";
            case DEADLOCK -> "never fits:";
            case WAIT_FOR_MEMORY, OUT_OF_MEMORY -> "no room:";
            default -> EventType.of(event).word().replace('-', ' ');
        };
    }

    /** The work that starts at an event, or the stall. */
    public static String ofSpanOpenedBy(Event event) {
        return event instanceof TaskEvent.Start ? about(event) : of(event);
    }

    private static String ofHost(HostEvent event) {
        if (event instanceof HostEvent.Blocks blocks) {
            return "host waits"
                    + blocks.on()
                            .map(on -> ": " + on.name())
                            .orElse(blocks.reason() == HostEvent.Reason.TICK ? ": tick" : "");
        }
        return event instanceof HostEvent.Resumes
                ? "host goes on"
                : event instanceof HostEvent.Returns ? "host returns" : "deadlock";
    }

    private static String about(Event event) {
        if (event instanceof TaskEvent task) {
            return task instanceof TaskEvent.Stall
                    ? task.lane()
                    : task.subject().name();
        }
        if (event instanceof FrameEvent.Incident incident) {
            return Integer.toString(incident.frame());
        }
        if (event instanceof FrameEvent frame) {
            return (frame instanceof FrameEvent.Swap ? "to " : "") + SetBlock.letter(frame.set());
        }
        if (event instanceof GraphEvent graph) {
            return graph.task().name();
        }
        if (event instanceof PoolEvent.Defrag plan) {
            return plan.gains() ? Counts.of(plan.moves(), "move") : "skipped";
        }
        if (event instanceof PoolEvent.NotOffered refusal) {
            return Keywords.of(refusal.service());
        }
        PoolEvent change = (PoolEvent) event;
        return change.owner()
                .or(() ->
                        change.place().map(extent -> Sizes.format(extent.size()) + " @" + Sizes.exact(extent.offset())))
                .orElse("");
    }
}
