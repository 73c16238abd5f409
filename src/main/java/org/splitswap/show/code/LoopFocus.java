package org.splitswap.show.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.show.figure.Viewpoint;

/**
 * What a picture is about in the host loop.
 *
 * @param lit the lines behind the event, or behind the events of a whole step
 * @param hazard the lines of both sides of any hazard among those events
 * @param call the call whose variables are shown
 * @param changed those of its variables that the picture before did not show with the same value
 * @param blocked the line in which the host waits
 */
public record LoopFocus(
        Set<Integer> lit, List<Integer> hazard, Optional<Call> call, Set<Call.Variable> changed, OptionalInt blocked) {
    public static final LoopFocus NONE =
            new LoopFocus(Set.of(), List.of(), Optional.empty(), Set.of(), OptionalInt.empty());

    /** Pictures with no call come a few at a time, except at the very start and end, where nothing has changed. */
    private static final int PICTURES_BACK = 16;

    public static LoopFocus of(Viewpoint viewpoint) {
        if (viewpoint.run().loop().isEmpty() || viewpoint.cursor() == Trace.START) {
            return NONE;
        }
        List<Entry> entries = entries(viewpoint);
        List<Integer> hazard = entries.stream()
                .flatMap(entry -> entry.event() instanceof Hazard found ? found.lines().stream() : Stream.empty())
                .distinct()
                .sorted()
                .toList();
        Optional<Call> call = leading(entries);
        List<Call.Variable> variables = call.map(Call::variables).orElse(List.of());
        List<Call.Variable> earlier = Stream.iterate(
                        before(viewpoint), shown -> shown.cursor() > Trace.START, LoopFocus::before)
                .limit(PICTURES_BACK)
                .flatMap(shown -> leading(entries(shown)).stream())
                .findFirst()
                .map(Call::variables)
                .orElse(variables);
        return new LoopFocus(
                Stream.concat(
                                entries.stream()
                                        .flatMap(entry -> entry.line().stream().boxed()),
                                hazard.stream())
                        .collect(Collectors.toUnmodifiableSet()),
                hazard,
                call,
                variables.stream()
                        .filter(variable -> !earlier.contains(variable))
                        .collect(Collectors.toUnmodifiableSet()),
                blockedAt(viewpoint.run().trace(), viewpoint.cursor()));
    }

    /** What the marks other than the light mean just now. */
    public String words() {
        List<String> sentences = new ArrayList<>();
        if (!hazard.isEmpty()) {
            sentences.add((hazard.size() == 1 ? "A hazard at line " : "A hazard at lines ")
                    + hazard.stream().map(String::valueOf).collect(Collectors.joining(" and ")) + ".");
        }
        blocked.ifPresent(line -> sentences.add("The host is blocked at line " + line + "."));
        return String.join(" ", sentences);
    }

    /** The picture's events that have a call. A stall's is of a command that is yet to start, so it counts only alone. */
    private static List<Entry> entries(Viewpoint viewpoint) {
        Trace<?> trace = viewpoint.run().trace();
        List<Entry> called = IntStream.rangeClosed(firstEvent(viewpoint), viewpoint.cursor())
                .mapToObj(trace::get)
                .filter(entry -> entry.origin() instanceof Call)
                .toList();
        List<Entry> acts = called.stream()
                .filter(entry -> !(entry.event() instanceof TaskEvent.Stall))
                .toList();
        return acts.isEmpty() && !viewpoint.hidesFuture() ? called : acts;
    }

    /** A hazard's call; else the last that the host made; else the one whose command set the step off. */
    private static Optional<Call> leading(List<Entry> entries) {
        return entries.stream()
                .filter(entry -> entry.event() instanceof Hazard)
                .findFirst()
                .or(() -> entries.stream()
                        .filter(entry ->
                                entry.event() instanceof TaskEvent.Submit || entry.event() instanceof HostEvent)
                        .reduce((first, last) -> last))
                .or(() -> entries.stream().findFirst())
                .flatMap(Call::of);
    }

    private static int firstEvent(Viewpoint viewpoint) {
        return viewpoint.showsWholeStep()
                ? viewpoint.run().trace().endOfStep(viewpoint.step() - 1) + 1
                : viewpoint.cursor();
    }

    private static Viewpoint before(Viewpoint viewpoint) {
        return viewpoint.at(firstEvent(viewpoint) - 1).withByEvent(!viewpoint.showsWholeStep());
    }

    private static OptionalInt blockedAt(Trace<?> trace, int cursor) {
        for (int index = cursor; index >= 0; index--) {
            Entry entry = trace.get(index);
            if (entry.event() instanceof HostEvent.Blocks) {
                return entry.line();
            }
            if (entry.event() instanceof HostEvent.Resumes || entry.event() instanceof HostEvent.Returns) {
                break;
            }
        }
        return OptionalInt.empty();
    }
}
