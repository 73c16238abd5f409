package org.splitswap.run.scenario;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.sched.SchedulerSettings;

/**
 * What to run. The steps go first, and then the pipeline or the tasks. A launch stands alone.
 *
 * @param source the file's or the example's name, for messages
 * @param notes what the user should know about how it was read
 * @param blockRoles by name: a pipeline's blocks, which a pool-only copy of it keeps
 * @param trace the allocation trace that the steps were read from
 * @param poolFitted whether the pool's size was only chosen to be enough for that trace
 * @param snapshot present where the steps are shown as a real program's cache carried them out
 */
public record Scenario(
        String source,
        String title,
        PoolSpec pool,
        List<Operation> steps,
        Optional<PipelineSpec> pipeline,
        Optional<TasksSpec> tasks,
        List<String> notes,
        Map<String, BlockRole> blockRoles,
        Optional<Path> trace,
        boolean poolFitted,
        Optional<Snapshot> snapshot,
        Optional<LaunchSpec> launch) {
    private static final Map<String, BlockRole> PIPELINE_ROLES = BlockRole.ofPipeline();

    public Scenario {
        title = title.strip().replaceAll("\\s+", " ");
        steps = List.copyOf(steps);
        blockRoles = pipeline.isPresent() ? PIPELINE_ROLES : blockRoles;
    }

    public Scenario(
            String source,
            String title,
            PoolSpec pool,
            List<Operation> steps,
            Optional<PipelineSpec> pipeline,
            Optional<TasksSpec> tasks,
            List<String> notes) {
        this(
                source,
                title,
                pool,
                steps,
                pipeline,
                tasks,
                notes,
                Map.of(),
                Optional.empty(),
                false,
                Optional.empty(),
                Optional.empty());
    }

    /** A copy of the pool alone, with what was asked of it as its steps. */
    public Scenario poolOnlyCopy(PoolLayout layout, List<Operation> requests) {
        return new Scenario(
                title,
                title,
                pool.fixedTo(layout),
                requests,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                blockRoles,
                trace,
                false,
                Optional.empty(),
                Optional.empty());
    }

    public Optional<BlockRole> roleOf(String blockName) {
        return Optional.ofNullable(blockRoles.get(blockName));
    }

    public static Scenario ofPool(String title, PoolSpec pool, List<Operation> steps) {
        return new Scenario(title, title, pool, steps, Optional.empty(), Optional.empty(), List.of());
    }

    public static Scenario ofLaunch(String title, LaunchSpec launch) {
        return ofPool(title, PoolSpec.DEFAULT, List.of()).withLaunch(launch);
    }

    /** The notes on how a launch was read or guessed do not outlast its sizes and arguments. */
    public Scenario withLaunch(LaunchSpec newLaunch) {
        boolean stale = launch.filter(old ->
                        !old.range().equals(newLaunch.range()) || !old.args().equals(newLaunch.args()))
                .isPresent();
        return with(draft -> {
            draft.launch = Optional.of(newLaunch);
            draft.notes = stale ? List.of() : notes;
        });
    }

    public Scenario withSteps(List<Operation> newSteps) {
        return with(draft -> {
            draft.steps = newSteps;
            draft.snapshot = Optional.empty();
        });
    }

    public Scenario withPipeline(PipelineSpec newPipeline) {
        return with(draft -> draft.pipeline = Optional.of(newPipeline));
    }

    public Scenario withPool(PoolSpec newPool) {
        if (snapshot.isPresent() && !newPool.equals(pool)) {
            return replayedIn(newPool);
        }
        return with(draft -> {
            draft.pool = newPool;
            draft.poolFitted &= newPool.size().equals(pool.size());
        });
    }

    /** In this pool which, if it has no size, gets one that is enough for the steps. */
    public Scenario withPoolFitted(PoolSpec given) {
        return with(draft -> {
            draft.pool = FittedPool.of(given, steps);
            draft.poolFitted = !given.isSized();
        });
    }

    /** This scenario, whose steps are those of a snapshot, shown as that was recorded. */
    public Scenario withSnapshot(Snapshot recorded) {
        return with(draft -> {
            draft.snapshot = Optional.of(recorded);
            draft.pool = PoolSpec.DEFAULT
                    .withAllocator(AllocatorKind.PYTORCH)
                    .withSize(OptionalLong.of(recorded.start().layout().size()));
            draft.poolFitted = !recorded.start().isCardKnown();
        });
    }

    /** The steps that make the same requests of an empty pool: a snapshot's older blocks have to be asked for first. */
    public List<Operation> stepsFromEmpty() {
        return snapshot.map(recorded -> Stream.concat(recorded.startingRequests().stream(), steps.stream())
                        .toList())
                .orElse(steps);
    }

    /** This snapshot's requests in another pool. Without a size, that gets the card's memory if the snapshot tells it. */
    public Scenario replayedIn(PoolSpec given) {
        List<Operation> all = stepsFromEmpty();
        int older = all.size() - steps.size();
        boolean onItsCard = !given.isSized() && !poolFitted;
        return withSteps(all)
                .withPoolFitted(onItsCard ? given.withSize(pool.size()) : given)
                .withNote(
                        "The snapshot's requests are replayed in an empty pool%s, so the addresses are not the recorded ones.%s"
                                .formatted(
                                        onItsCard ? " with the memory that the card had for them" : "",
                                        older == 0
                                                ? ""
                                                : " The steps begin with its %s from before the recording."
                                                        .formatted(Counts.of(older, "block"))));
    }

    /** This scenario under another allocator, with a note on any keys of its pool that are left aside. */
    public Scenario withAllocator(AllocatorKind allocator) {
        if (snapshot.isPresent()) {
            return replayedIn(PoolSpec.DEFAULT.withAllocator(allocator));
        }
        PoolSpec other = pool.withAllocator(allocator);
        Scenario changed = poolFitted ? withPoolFitted(FittedPool.unsized(other)) : withPool(other);
        return pool.leftAsideBy(allocator).map(changed::withNote).orElse(changed);
    }

    /** This scenario, which must have a pipeline, with other data or another kernel. */
    public Scenario withWorkload(UnaryOperator<WorkloadSpec> change) {
        PipelineSpec old = pipeline.orElseThrow();
        return withPipeline(old.withWorkload(change.apply(old.workload())));
    }

    public Scenario withTrace(Optional<Path> file) {
        return with(draft -> draft.trace = file);
    }

    public Scenario withNote(String note) {
        return with(draft ->
                draft.notes = Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    public Scenario withTitle(String newTitle) {
        return with(draft -> draft.title = newTitle);
    }

    public Scenario withTasks(List<TaskSpec> newTasks) {
        return with(draft -> draft.tasks = tasks.map(old -> new TasksSpec(old.scheduler(), newTasks)));
    }

    public Scenario withScheduler(SchedulerSettings settings) {
        return with(draft -> draft.tasks = tasks.map(old -> new TasksSpec(settings, old.tasks())));
    }

    public boolean isPoolOnly() {
        return pipeline.isEmpty() && tasks.isEmpty() && launch.isEmpty();
    }

    /** Whether the scenario says how long its work takes, so that nothing else may take time on the model. */
    public boolean statesItsTimes() {
        return fixesStageTimes()
                || tasks.stream()
                        .flatMap(spec -> spec.tasks().stream())
                        .anyMatch(task -> task.cluster().isEmpty());
    }

    /** Numbers the names of blocks and tasks as they first appear. */
    public Map<String, Integer> nameOrder() {
        Map<String, Integer> order = new HashMap<>();
        Stream.concat(
                        steps.stream()
                                .flatMap(step -> step instanceof Operation.Request request
                                        ? Stream.of(request.name())
                                        : Stream.empty()),
                        tasks.stream()
                                .flatMap(spec -> spec.tasks().stream())
                                .map(task -> task.node().name()))
                .forEach(name -> order.putIfAbsent(name, order.size()));
        return Collections.unmodifiableMap(order);
    }

    public Optional<RingSettings> ring() {
        return pipeline.map(PipelineSpec::ring);
    }

    /** This scenario, which must have a pipeline, with some of its ring's settings changed. */
    public Scenario withRing(Consumer<RingSettings.Draft> changes) {
        PipelineSpec old = pipeline.orElseThrow();
        return withPipeline(new PipelineSpec(old.workload(), old.ring().with(changes)));
    }

    /** The pipeline's kernel, if that is the user's own. */
    public Optional<OwnKernel> ownKernel() {
        return pipeline.flatMap(PipelineSpec::ownKernel);
    }

    public boolean fixesStageTimes() {
        return ring().flatMap(RingSettings::stageTimes).isPresent();
    }

    public Fault fault() {
        return ring().map(RingSettings::fault).orElse(Fault.NONE);
    }

    /** The host loop that the pipeline names or holds, if it does not leave that to its other settings. */
    public Optional<LoopSource> program() {
        return ring().flatMap(RingSettings::program);
    }

    private Scenario with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new Scenario(
                source,
                draft.title,
                draft.pool,
                draft.steps,
                draft.pipeline,
                draft.tasks,
                draft.notes,
                blockRoles,
                draft.trace,
                draft.poolFitted,
                draft.snapshot,
                draft.launch);
    }

    /** The parts of this scenario that a copy may change. */
    private final class Draft {
        String title = title();
        PoolSpec pool = pool();
        List<Operation> steps = steps();
        Optional<PipelineSpec> pipeline = pipeline();
        Optional<TasksSpec> tasks = tasks();
        List<String> notes = notes();
        Optional<Path> trace = trace();
        boolean poolFitted = poolFitted();
        Optional<Snapshot> snapshot = snapshot();
        Optional<LaunchSpec> launch = launch();
    }
}
