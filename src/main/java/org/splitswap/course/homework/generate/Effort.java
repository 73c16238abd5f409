package org.splitswap.course.homework.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.pools.Allocators;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.SteadyState;
import org.splitswap.runtime.sched.GraphEvent;

/** Measures how much a student has to work through, so that two problems can be called equally hard. */
final class Effort {
    private Effort() {}

    /** What a pool does in a scenario's steps. Most draws are thrown away, and this is far quicker than a run. */
    static List<PoolEvent> events(Scenario scenario) {
        List<PoolEvent> events = new ArrayList<>();
        PoolSpec pool = scenario.pool();
        Script script = new Script(
                new AutoDefragPool(Allocators.create(pool.layout(), events::add), pool.autoDefrag(), Copier.NONE),
                events::add);
        scenario.steps().forEach(script::perform);
        return events;
    }

    /** The same under each of the four fits. */
    static List<List<PoolEvent>> eventsOfFits(Scenario scenario) {
        return Stream.of(AllocatorKind.values())
                .filter(AllocatorKind::isFit)
                .map(fit -> events(scenario.withAllocator(fit)))
                .toList();
    }

    /** How many events there are of each type: splits, merges, failures and all the others. */
    static Map<Class<?>, Long> tally(Stream<PoolEvent> events) {
        return events.collect(Collectors.groupingBy(Object::getClass, Collectors.counting()));
    }

    /** How often a policy had to choose between ready tasks. */
    static long contests(Run run) {
        return IntStream.range(0, run.trace().size())
                .filter(index -> run.trace().get(index).event() instanceof GraphEvent.Place place
                        && place.runnerUp().isPresent())
                .count();
    }

    /** What sets a pipeline's pace, and whether its frames wait on their way. */
    record Pace(boolean byLongestStage, boolean byTick, boolean waits) {
        static Optional<Pace> of(RingSettings ring) {
            StageTimes times = ring.stageTimes().orElseThrow();
            return SteadyState.of(ring, times)
                    .map(steady -> new Pace(
                            steady.periodNanos() == times.nanos(times.longest()),
                            steady.periodNanos() == ring.tickNanos(times).orElse(0),
                            steady.latencyNanos() > times.sum()));
        }
    }
}
