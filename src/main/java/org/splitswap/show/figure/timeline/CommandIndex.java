package org.splitswap.show.figure.timeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Search;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Presented;

/**
 * The commands of a host loop that ran. Wait lists and hazards name a command only by its subject, and a loop may issue
 * the same one twice, so each is looked up from a place in the trace.
 */
final class CommandIndex {
    /**
     * A {@link FrameStage} with its span, or a {@link Presented} frame from its arrival until the screen lets go of it.
     *
     * @param issued the event that submitted it
     * @param ended the event that ended its span
     */
    record Command(Span<Subject> span, int issued, int ended) {}

    private final Map<Subject, List<Command>> bySubject = new HashMap<>();

    /** The events of the commands that have not ended. Those that are alike share a queue, and so keep their order. */
    private final Map<Subject, Deque<Integer>> submits = new HashMap<>();

    private final Map<Subject, Deque<Integer>> starts = new HashMap<>();

    CommandIndex(Trace<RunState> trace) {
        for (int index = 0; index < trace.size(); index++) {
            Event event = trace.get(index).event();
            if (event instanceof TaskEvent.Submit submit) {
                put(submits, submit.subject(), index);
            } else if (event instanceof TaskEvent.Start start) {
                put(starts, start.subject(), index);
            } else if (event instanceof TaskEvent.Finish finish) {
                end(trace, finish.subject(), index);
            } else if (event instanceof DisplayEvent.Arrive arrive) {
                put(starts, new Presented(arrive.frame(), arrive.set()), index);
            } else if (event instanceof DisplayEvent.Drop drop) {
                end(trace, new Presented(drop.frame(), drop.set()), index);
            } else if (event instanceof DisplayEvent.Show show
                    && show.replaces().isPresent()) {
                end(trace, show.replaces().get(), index);
            }
        }
        List.copyOf(starts.keySet()).stream()
                .filter(Presented.class::isInstance)
                .forEach(onScreen -> end(trace, onScreen, trace.last()));
    }

    /** The last such command to start at or before an event. */
    Optional<Command> startedBy(Subject subject, int event) {
        List<Command> alike = alike(subject);
        return at(
                alike,
                Search.first(alike.size(), index -> alike.get(index).span().startEvent() > event) - 1);
    }

    /** The one that was issued nearest to an event. */
    Optional<Command> issuedAt(Subject subject, int event) {
        List<Command> alike = alike(subject);
        int next = Search.first(alike.size(), index -> alike.get(index).issued() > event);
        return Stream.concat(at(alike, next - 1).stream(), at(alike, next).stream())
                .min(Comparator.comparingInt(command -> Math.abs(command.issued() - event)));
    }

    /** The last that was issued before an event. A render or a present may be submitted long after its call, so else the first. */
    Optional<Command> issuedBefore(Subject subject, int event) {
        List<Command> alike = alike(subject);
        return at(
                alike,
                Math.max(0, Search.first(alike.size(), index -> alike.get(index).issued() >= event) - 1));
    }

    private List<Command> alike(Subject subject) {
        return bySubject.getOrDefault(subject, List.of());
    }

    private static Optional<Command> at(List<Command> commands, int index) {
        return index >= 0 && index < commands.size() ? Optional.of(commands.get(index)) : Optional.empty();
    }

    /** A live run may have forgotten a command's submission, or its start too. */
    private void end(Trace<RunState> trace, Subject subject, int index) {
        take(starts, subject)
                .ifPresent(start -> bySubject
                        .computeIfAbsent(subject, first -> new ArrayList<>(1))
                        .add(new Command(
                                new Span<>(trace.timeAt(start), trace.timeAt(index), start, subject),
                                take(submits, subject).orElse(start),
                                index)));
    }

    private static void put(Map<Subject, Deque<Integer>> open, Subject subject, int index) {
        open.computeIfAbsent(subject, first -> new ArrayDeque<>(1)).add(index);
    }

    private static OptionalInt take(Map<Subject, Deque<Integer>> open, Subject subject) {
        Deque<Integer> events = open.get(subject);
        if (events == null) {
            return OptionalInt.empty();
        }
        if (events.size() == 1) {
            open.remove(subject);
        }
        return OptionalInt.of(events.remove());
    }
}
