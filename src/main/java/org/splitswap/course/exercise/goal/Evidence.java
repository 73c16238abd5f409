package org.splitswap.course.exercise.goal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.show.narrate.EventType;

/** Finds the event that shows why a fact of a whole run is too large. */
final class Evidence {

    /** A lane stands idle from the end of one command to the event that starts the next. */
    private record Gap(FrameStage before, FrameStage after, long nanos, int start) {}

    private Evidence() {}

    /** Whether a fact is a mean over frames. */
    static boolean isMean(String fact) {
        return fact.endsWith("period") || fact.endsWith("latency");
    }

    /** The events that a fact counts, if it counts any. */
    static Optional<EventType> counted(String fact) {
        return Stream.of(EventType.values())
                .filter(type -> fact.equals("count-" + type.word()))
                .findFirst();
    }

    /** Empty where no one event shows it. */
    static OptionalInt ofExcess(String fact, double limit, Run run) {
        Optional<EventType> type = counted(fact);
        if (type.isPresent()) {
            return events(run, type.get()::matches).skip((long) limit).findFirst();
        }
        return switch (fact) {
            case "peak" -> firstPast(run, limit, PoolView::allocatedBytes);
            case "failures" ->
                events(run, PoolEvent.OutOfMemory.class::isInstance)
                        .skip((long) limit)
                        .findFirst();
            case "peak-reserved" -> firstPast(run, limit, PoolView::reservedBytes);
            case "peak-rounding" -> firstPast(run, limit, PoolView::roundingBytes);
            case "most-searched" ->
                events(run, event -> event instanceof PoolEvent.Allocate served && served.searched() > limit)
                        .findFirst();
            case "hazards" ->
                events(run, Hazard.class::isInstance).skip((long) limit).findFirst();
            case "dropped" ->
                events(run, DisplayEvent.Drop.class::isInstance)
                        .skip((long) limit)
                        .findFirst();
            case "torn" ->
                events(run, event -> event instanceof DisplayEvent.Show show && show.tears())
                        .skip((long) limit)
                        .findFirst();
            case "shown-period" ->
                events(run, event -> event instanceof DisplayEvent.Repeat repeat && repeat.frame() > 1)
                        .findFirst();
            case "period", "makespan", "total-time" ->
                run.tasks().isPresent() ? criticalWait(run) : idleness(run, gap -> true);
            case "latency" ->
                idleness(run, gap -> gap.before().frame() == gap.after().frame());
            default -> OptionalInt.empty();
        };
    }

    private static OptionalInt firstPast(Run run, double limit, ToLongFunction<PoolView> bytes) {
        return events(run, PoolEvent.class::isInstance)
                .filter(index -> bytes.applyAsLong(run.trace().stateAt(index).pool()) > limit)
                .findFirst();
    }

    /** Where the task of the critical path that loses most, by waiting and on a slower lane, is placed. Empty if none loses any time. */
    private static OptionalInt criticalWait(Run run) {
        GraphResult tasks = run.tasks().orElseThrow();
        Map<Integer, Long> lost = new HashMap<>();
        long free = 0;
        for (int task : tasks.criticalPath()) {
            long end = tasks.lastTry(task).map(one -> one.span().endNanos()).orElse(free);
            lost.put(task, end - free - tasks.graph().task(task).shortestNanos());
            free = end;
        }
        long most = Collections.max(lost.values());
        return events(
                        run,
                        event -> most > 0
                                && event instanceof GraphEvent.Place place
                                && lost.getOrDefault(place.task().index(), 0L) == most)
                .findFirst();
    }

    /** The longest wait of the busiest stage, which sets the pace only if it never waits. */
    private static OptionalInt idleness(Run run, Predicate<Gap> counts) {
        Map<Stage, Long> busy = new EnumMap<>(Stage.class);
        Map<Stage, Entry> lastEnded = new EnumMap<>(Stage.class);
        Map<Subject, Integer> stalls = new HashMap<>();
        List<Gap> gaps = new ArrayList<>();
        for (int index = 0; index < run.trace().size(); index++) {
            Entry entry = run.trace().get(index);
            if (entry.event() instanceof TaskEvent work && work.subject() instanceof FrameStage command) {
                Entry last = lastEnded.get(command.stage());
                if (work instanceof TaskEvent.Finish finish) {
                    busy.merge(command.stage(), finish.nanos(), Long::sum);
                    lastEnded.put(command.stage(), entry);
                } else if (work instanceof TaskEvent.Stall) {
                    stalls.put(command, index);
                } else if (work instanceof TaskEvent.Start && last != null && entry.timeNanos() > last.timeNanos()) {
                    gaps.add(new Gap(
                            (FrameStage) ((TaskEvent) last.event()).subject(),
                            command,
                            entry.timeNanos() - last.timeNanos(),
                            index));
                }
            }
        }
        return gaps.stream()
                .filter(counts)
                .max(Comparator.<Gap>comparingLong(
                                gap -> busy.getOrDefault(gap.after().stage(), 0L))
                        .thenComparingLong(Gap::nanos))
                .stream()
                .mapToInt(gap -> stalls.getOrDefault(gap.after(), gap.start()))
                .findFirst();
    }

    private static IntStream events(Run run, Predicate<Event> wanted) {
        return IntStream.range(0, run.trace().size())
                .filter(index -> wanted.test(run.trace().get(index).event()));
    }
}
