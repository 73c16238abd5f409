package org.splitswap.run.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.caching.CacheRules;

/**
 * The same requests under several allocators: a run of steps alone for each. They are the model's, since an allocator
 * decides alike on every device.
 *
 * @param notes what the user should know about how they were compared
 */
public record SameRequests(List<Run> runs, List<String> notes) {

    /** The steps of a scenario that has nothing else. */
    public static SameRequests ofSteps(
            Scenario scenario, List<AllocatorKind> allocators, Runner runner, Progress progress) {
        return under(
                allocators,
                scenario,
                List.of(),
                kind -> runner.run(scenario.withAllocator(kind), DeviceChoice.MODEL, progress));
    }

    /** Whatever a run asked of its pool: its steps, and the buffers of its pipeline or its tasks. */
    public static SameRequests of(Run run, List<AllocatorKind> allocators, Runner runner, Progress progress) {
        Scenario scenario = run.scenario();
        if (scenario.isPoolOnly()) {
            return ofSteps(scenario, allocators, runner, progress);
        }
        List<Operation> requests = PoolLine.of(scenario, run.trace()).stream()
                .map(PoolLine::operation)
                .toList();
        if (requests.isEmpty()) {
            throw BadInputException.at(
                    scenario.source(), 0, "this run asks its pool for nothing, so there is nothing to compare");
        }
        Scenario copy = scenario.poolOnlyCopy(run.layout(), requests);
        // A pool whose size nobody chose is meant to be large enough.
        boolean mayGrow =
                !scenario.pool().isSized() && run.history().demand().failed().isEmpty();
        String note = "These are %s, taken and given back in the order of the run."
                .formatted(scenario.pipeline().isPresent() ? "the pipeline's buffers" : "the tasks' blocks");
        return under(allocators, scenario, List.of(note), kind -> {
            for (long size = run.layout().size(); ; size *= 2) {
                Scenario sized =
                        kind == run.layout().allocator() && size == run.layout().size()
                                ? copy
                                : copy.withPool(scenario.pool().withSize(OptionalLong.of(size)))
                                        .withAllocator(kind);
                Run tried = runner.run(sized, DeviceChoice.MODEL, progress);
                if (!mayGrow || tried.history().demand().failed().isEmpty() || size > Limits.POOL_BYTES / 2) {
                    return tried;
                }
            }
        });
    }

    /** An allocator that can have no such pool is left out, so that it does not keep the user from seeing the others. */
    private static SameRequests under(
            List<AllocatorKind> allocators,
            Scenario scenario,
            List<String> firstNotes,
            Function<AllocatorKind, Run> replay) {
        List<Run> runs = new ArrayList<>();
        List<String> notes = new ArrayList<>(firstNotes);
        List<BadInputException> refusals = new ArrayList<>();
        for (AllocatorKind kind : allocators) {
            try {
                runs.add(replay.apply(kind));
            } catch (BadInputException e) {
                refusals.add(e);
                notes.add("%s is left out: %s.".formatted(kind.word(), e.reason()));
            }
        }
        if (runs.isEmpty()) {
            throw refusals.get(0);
        }
        notes.addAll(leftAside(scenario.pool(), runs));
        if (runs.stream()
                .map(Run::layout)
                .anyMatch(
                        pool -> pool.allocator() == AllocatorKind.PYTORCH && pool.size() < CacheRules.SMALL_SEGMENT)) {
            notes.add("PyTorch's smallest segment is %s, so in this pool it serves nothing."
                    .formatted(Sizes.format(CacheRules.SMALL_SEGMENT)));
        }
        return new SameRequests(List.copyOf(runs), List.copyOf(notes));
    }

    /** One note for all the allocators that leave the same keys aside. */
    private static List<String> leftAside(PoolSpec pool, List<Run> runs) {
        Map<Set<PoolKey>, List<AllocatorKind>> byKeysKept = new LinkedHashMap<>();
        runs.stream()
                .map(run -> run.layout().allocator())
                .filter(kind -> pool.leftAsideBy(kind).isPresent())
                .forEach(kind -> {
                    Set<PoolKey> kept =
                            new HashSet<>(pool.withAllocator(kind).keys().keySet());
                    kept.add(PoolKey.ALLOCATOR);
                    byKeysKept
                            .computeIfAbsent(kept, absent -> new ArrayList<>())
                            .add(kind);
                });
        return byKeysKept.values().stream()
                .map(kinds -> pool.leftAsideBy(kinds).orElseThrow())
                .toList();
    }
}
