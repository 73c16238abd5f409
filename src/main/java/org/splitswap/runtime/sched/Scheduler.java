package org.splitswap.runtime.sched;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.Lane;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Task;
import org.splitswap.runtime.exec.Task.Dependency;
import org.splitswap.runtime.exec.TaskExecutor;
import org.splitswap.runtime.exec.Ticket;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Handle;

/**
 * Runs a task graph on the executor.
 *
 * <pre>
 *   pending ──► ready ◄──► waiting for memory ──► failed, if none can come free
 *      │         ▲ │
 *      │   retry │ ▼
 *      │        running ──► done, or failed
 *      ▼
 *   blocked, when an ancestor fails
 * </pre>
 *
 * <p>A task is placed only when its dependencies are done, because until then the policy cannot know which lanes will
 * be idle, nor whether the task will run at all. A lane runs one task at a time. A task takes all its memory at once,
 * before it starts, so no task ever holds some memory while it waits for more, and no circular wait can form.
 */
public final class Scheduler implements TaskExecutor.Driver {
    /** A task that can never get its memory is told of this many of the blocks in use. */
    private static final int HOLDERS_NAMED = 3;

    /** What the tasks do. */
    @FunctionalInterface
    public interface Work {
        /** Try number {@code tries} of a task, on a lane, in its memory. */
        Attempt attempt(int task, int tries, Lane lane, Optional<Handle> memory);

        /** Called once for each lane before the clock starts. */
        default void prepare(Lane lane) {}
    }

    /** One try. {@code succeeded} is asked when the job has ended. */
    public record Attempt(Job job, BooleanSupplier succeeded) {}

    private record Running(int task, Lanes.LaneLoad load, Optional<Handle> memory, Attempt attempt) {}

    private final TaskGraph graph;
    private final Work work;
    private final DecisionLog log;
    private final Allocator<?> pool;
    private final TaskExecutor executor;
    private final TaskMemory memory;
    private final Lanes lanes;
    private final ReadyQueue ready;
    private final Progress progress;
    private final Map<Ticket, Running> running = new HashMap<>();
    private final Map<Integer, Ticket> lastTry = new HashMap<>();
    private final int[] unmet;
    private final int[] tries;
    private GraphState state;
    private int done;
    private boolean cancelled;

    public Scheduler(
            TaskGraph graph,
            SchedulerSettings settings,
            Work work,
            DeviceMemory deviceMemory,
            Device device,
            DecisionLog log,
            Progress progress) {
        this.graph = graph;
        this.work = work;
        this.log = log;
        this.progress = progress;
        pool = deviceMemory.pool();
        executor = new TaskExecutor(device, log);
        memory = new TaskMemory(deviceMemory, executor);
        lanes = new Lanes(settings, device);
        ready = new ReadyQueue(graph, settings.policy(), pool.view()::blockSizeFor);
        unmet = IntStream.range(0, graph.size())
                .map(task -> graph.predecessors(task).size())
                .toArray();
        tries = new int[graph.size()];
        state = GraphState.pending(graph.size());
    }

    /**
     * Runs until every task is done, failed or blocked. An interrupt cancels those that have not started and waits for
     * the rest, so all memory comes back either way; the thread then stays interrupted.
     */
    public GraphState run() {
        lanes.all().forEach(work::prepare);
        log.newStep();
        IntStream.range(0, graph.size())
                .filter(task -> unmet[task] == 0)
                .forEach(task -> becomeReady(task, Optional.empty()));
        while (!runToTheEnd()) {
            cancel();
        }
        if (cancelled) {
            Thread.currentThread().interrupt();
        }
        return state;
    }

    @Override
    public void decide() {
        if (cancelled) {
            return;
        }
        memory.defragmentIfPastThreshold();
        for (Optional<Integer> next = nextReady(); next.isPresent(); next = nextReady()) {
            int task = next.get();
            if (memory.has(graph.task(task).need())) {
                place(task);
            } else {
                ready.markWaiting(task);
                emit(new GraphEvent.WaitForMemory(
                        graph.ref(task), memory.shortage(graph.task(task).need())));
            }
        }
        ready.firstWaiting()
                .forEach(task -> memory.defragmentIfItCures(graph.task(task).need()));
        if (running.isEmpty()
                && !memory.isDefragmenting()
                && !ready.firstWaiting().isEmpty()) {
            List<Block> holders = pool.view().blocks().stream()
                    .sorted(Comparator.comparingLong(block -> -block.size()))
                    .toList();
            while (!ready.firstWaiting().isEmpty()) {
                failForMemory(ready.firstWaiting().get(0), holders);
            }
        }
    }

    @Override
    public void ended(Ticket ticket) {
        Running run = running.remove(ticket);
        if (run == null) {
            memory.copyEnded(ticket);
            return;
        }
        int task = run.task();
        lanes.release(run.load(), ticket.nanos());
        lastTry.put(task, ticket);
        boolean succeeded = run.attempt().succeeded().getAsBoolean();
        boolean retry =
                !succeeded && !cancelled && tries[task] <= graph.task(task).retries();
        emit(
                succeeded
                        ? new GraphEvent.Done(graph.ref(task), tries[task])
                        : new GraphEvent.Fail(graph.ref(task), tries[task], retry));
        run.memory().ifPresent(handle -> memory.giveBack(handle, ticket));
        if (succeeded) {
            progress.show("Running tasks", (double) ++done / graph.size());
            graph.successors(task).stream()
                    .filter(next -> --unmet[next] == 0 && !cancelled)
                    .forEach(next -> becomeReady(next, Optional.of(graph.ref(task))));
        } else if (retry) {
            ready.add(task);
        } else {
            blockDescendants(task);
        }
    }

    private boolean runToTheEnd() {
        try {
            executor.run(this);
            return true;
        } catch (CancellationException e) {
            return false;
        }
    }

    private void cancel() {
        cancelled = true;
        Thread.interrupted(); // cleared, or the wait for what is running would be cut short too
        memory.stopDefragmenting();
        Set<TaskState> unstarted = EnumSet.of(TaskState.PENDING, TaskState.READY, TaskState.WAITING_FOR_MEMORY);
        IntStream.range(0, graph.size())
                .filter(task -> unstarted.contains(state.of(task)))
                .forEach(task -> emit(new GraphEvent.Cancel(graph.ref(task))));
    }

    private Optional<Integer> nextReady() {
        return ready.next(this::hasIdleLane, memory::has);
    }

    private boolean hasIdleLane(Set<LaneKind> kinds) {
        return !lanes.idle(kinds).isEmpty();
    }

    private void becomeReady(int task, Optional<TaskRef> last) {
        ready.add(task);
        emit(new GraphEvent.Ready(graph.ref(task), last));
    }

    private void place(int index) {
        GraphTask task = graph.task(index);
        TaskRef ref = graph.ref(index);
        boolean waitedForMemory = ready.remove(index);
        Optional<TaskRef> runnerUp =
                ready.nextThatCanStart(this::hasIdleLane, memory::has).map(graph::ref);
        int choices = lanes.idle(task.kinds()).size();
        Lanes.LaneLoad load = lanes.take(task);
        emit(new GraphEvent.Place(ref, load.lane.name(), load.kind(), runnerUp, choices, load.workedNanos()));
        Optional<Handle> block = memory.take(ref, task.need());

        // All of these have ended. The executor only needs them to say what the task waited for last.
        List<Dependency> after = new ArrayList<>();
        Stream.concat(graph.predecessors(index).stream(), Stream.of(index))
                .filter(lastTry::containsKey)
                .forEach(before ->
                        after.add(new Dependency(requireNonNull(lastTry.get(before)), Wait.Cause.DEPENDENCY)));
        if (waitedForMemory) {
            memory.relief(task.need()).ifPresent(relief -> after.add(new Dependency(relief, Wait.Cause.MEMORY)));
        }
        Attempt attempt = work.attempt(index, ++tries[index], load.lane, block);
        running.put(
                executor.add(new Task(ref, load.lane, after, attempt::job)), new Running(index, load, block, attempt));
    }

    /** {@code holders} are the blocks in use, the largest first. */
    private void failForMemory(int task, List<Block> holders) {
        ready.remove(task);
        List<Block> largest = holders.stream().limit(HOLDERS_NAMED).toList();
        emit(new GraphEvent.Deadlock(
                graph.ref(task), memory.noFit(graph.task(task).need()), largest, holders.size() - largest.size()));
        blockDescendants(task);
    }

    private void blockDescendants(int failed) {
        Deque<Integer> reached = new ArrayDeque<>(graph.successors(failed));
        while (!reached.isEmpty()) {
            int task = reached.remove();
            if (state.of(task) == TaskState.PENDING) {
                emit(new GraphEvent.Blocked(graph.ref(task), graph.ref(failed)));
                reached.addAll(graph.successors(task));
            }
        }
    }

    private void emit(GraphEvent event) {
        state = state.apply(event);
        log.record(event);
    }
}
