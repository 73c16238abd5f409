package org.splitswap.run.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.pipeline.LoopListing;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.simt.trace.GroupState;

/**
 * A finished, recorded run. Nothing in it changes, so any thread may read it.
 *
 * @param advice by the number of the step that ran out of memory
 * @param nameOrder numbers the names of blocks and tasks as they first appear in the scenario
 * @param map present for a pipeline
 * @param loop present for a pipeline, unless it was saved in format version 1
 * @param launch present for a launch
 * @param notes what the user should know about how it ran
 */
public record Run(
        Scenario scenario,
        DeviceInfo device,
        Trace<RunState> trace,
        Timeline timeline,
        PoolHistory history,
        Map<Integer, Advice> advice,
        Map<String, Integer> nameOrder,
        Optional<MapResult> map,
        Optional<LoopListing> loop,
        Optional<GraphResult> tasks,
        Optional<LaunchRun> launch,
        List<String> notes) {
    /** A run of all that is in a trace, which may have lost its beginning. It has no advice yet. */
    public static Run of(
            Scenario scenario,
            DeviceInfo device,
            Trace<RunState> trace,
            Optional<MapResult> map,
            Optional<TaskGraph> graph,
            List<String> notes) {
        Timeline timeline = Timeline.of(trace, scenario);
        return new Run(
                scenario,
                device,
                trace,
                timeline,
                PoolHistory.of(trace),
                Map.of(),
                scenario.nameOrder(),
                map,
                Optional.empty(),
                graph.map(sized -> new GraphResult(scenario.tasks().orElseThrow(), sized, trace, timeline)),
                Optional.empty(),
                List.copyOf(notes));
    }

    /** A run of a launch, from the events of its traced group. Nothing in it takes time or comes from a pool. */
    public static Run ofLaunch(
            Scenario scenario,
            DeviceInfo device,
            GroupState start,
            List<Entry> entries,
            LaunchRun launch,
            List<String> notes) {
        RunState first = RunState.of(start);
        Run empty = of(
                scenario,
                device,
                Trace.of(first, List.of(), RunState::apply),
                Optional.empty(),
                Optional.empty(),
                notes);
        return new Run(
                scenario,
                device,
                Trace.of(first, entries, RunState::apply),
                empty.timeline,
                empty.history,
                Map.of(),
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(launch),
                empty.notes);
    }

    public Run withAdvice(Map<Integer, Advice> given) {
        return new Run(
                scenario,
                device,
                trace,
                timeline,
                history,
                Map.copyOf(given),
                nameOrder,
                map,
                loop,
                tasks,
                launch,
                notes);
    }

    public Run withLoop(Optional<LoopListing> listing) {
        return new Run(
                scenario, device, trace, timeline, history, advice, nameOrder, map, listing, tasks, launch, notes);
    }

    public Run withNotes(List<String> newNotes) {
        return new Run(
                scenario, device, trace, timeline, history, advice, nameOrder, map, loop, tasks, launch, newNotes);
    }

    public PoolLayout layout() {
        return trace.stateAt(Trace.START).pool().layout();
    }

    public RunState end() {
        return trace.stateAt(trace.last());
    }

    /**
     * The blocks that the scenario's steps never freed. Reserved blocks are meant to stay, and the buffers of a pipeline
     * that could not start were never the user's to free, so neither is a leak.
     */
    public List<Block> leaks() {
        Set<Handle> ofSteps = scenario.steps().isEmpty()
                ? Set.of()
                : trace.stateAt(trace.endOfStep(scenario.steps().size())).pool().blocks().stream()
                        .map(Block::handle)
                        .collect(Collectors.toSet());
        return end().pool().blocks().stream()
                .filter(block -> !block.reserved() && ofSteps.contains(block.handle()))
                .toList();
    }

    /** Whether a step belongs to a pipeline that takes new buffers faster than its frames give them back. */
    public boolean floodsAt(int step) {
        return step > scenario.steps().size()
                && timeline.stats()
                        .filter(stats -> ring().orElseThrow().floods(stats.stages()))
                        .isPresent();
    }

    /** Where the run's times come from, unless nothing in it takes time. */
    public Optional<String> badge() {
        return timeline.isEmpty() || timeline.endNanos() == 0 ? Optional.empty() : Optional.of(device.badge());
    }

    public int steps() {
        return trace.stepAt(trace.last());
    }

    public Optional<RingSettings> ring() {
        return scenario.ring();
    }

    /** The cursor at the end of a step, counting from 1. */
    public int cursorAtStep(int step) {
        requireWithin(step, steps(), "step");
        return trace.endOfStep(step);
    }

    /** The cursor at an event, counting from 1. */
    public int cursorAtEvent(int event) {
        requireWithin(event, trace.size(), "event");
        return event - 1;
    }

    private void requireWithin(int number, int count, String noun) {
        if (number < 1 || number > count) {
            throw BadInputException.at(
                    scenario.source(),
                    0,
                    "there is no %s %s; this run has %s, counted from 1"
                            .formatted(noun, number, Counts.of(count, noun)));
        }
    }
}
