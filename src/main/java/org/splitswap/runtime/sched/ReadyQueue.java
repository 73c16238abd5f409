package org.splitswap.runtime.sched;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.splitswap.runtime.exec.LaneKind;

/**
 * The tasks that could run, in rank order.
 *
 * <p>Tasks that want the same kinds of lane and the same memory stand in one line, since what holds up the first holds
 * up all. So finding the next task takes a look at each line, and not at each of thousands of waiting tasks.
 */
final class ReadyQueue {
    /** What the tasks of a line have in common. */
    record Wants(Set<LaneKind> kinds, GraphTask.Need need) {}

    /** {@code waiting} are those that have already been found short of memory. */
    private record Line(NavigableSet<Integer> fresh, NavigableSet<Integer> waiting) {}

    private final TaskGraph graph;
    private final LongUnaryOperator blockSize;

    /** Requests for one block size fit or fail together, so the first of them stands for all. */
    private final Map<Long, GraphTask.Need> needsByBlockSize = new HashMap<>();

    private final Comparator<Integer> byRank;
    private final Map<Wants, Line> lines = new LinkedHashMap<>();

    ReadyQueue(TaskGraph graph, Policy policy, LongUnaryOperator blockSize) {
        this.graph = graph;
        this.blockSize = blockSize;
        byRank = Comparator.comparing(graph.ranks(policy)::get);
    }

    void add(int task) {
        lineOf(task).fresh().add(task);
    }

    void markWaiting(int task) {
        lineOf(task).fresh().remove(task);
        lineOf(task).waiting().add(task);
    }

    /** Takes a task out, and says whether it had been waiting for memory. */
    boolean remove(int task) {
        Line line = lineOf(task);
        line.fresh().remove(task);
        boolean waited = line.waiting().remove(task);
        if (line.fresh().isEmpty() && line.waiting().isEmpty()) {
            lines.remove(wantsOf(task));
        }
        return waited;
    }

    /** The first task that has an idle lane, and either can get its memory or has yet to be told that it cannot. */
    Optional<Integer> next(Predicate<Set<LaneKind>> hasIdleLane, Predicate<GraphTask.Need> hasMemory) {
        return lines.entrySet().stream()
                .filter(line -> hasIdleLane.test(line.getKey().kinds()))
                .flatMap(line -> hasMemory.test(line.getKey().need())
                        ? Stream.concat(
                                head(line.getValue().fresh()),
                                head(line.getValue().waiting()))
                        : head(line.getValue().fresh()))
                .min(byRank);
    }

    /** The first task that has both an idle lane and its memory. */
    Optional<Integer> nextThatCanStart(Predicate<Set<LaneKind>> hasIdleLane, Predicate<GraphTask.Need> hasMemory) {
        return lines.entrySet().stream()
                .filter(line -> hasIdleLane.test(line.getKey().kinds())
                        && hasMemory.test(line.getKey().need()))
                .flatMap(line -> Stream.concat(
                        head(line.getValue().fresh()), head(line.getValue().waiting())))
                .min(byRank);
    }

    /** The first task that waits for memory, from each line. */
    List<Integer> firstWaiting() {
        return lines.values().stream()
                .flatMap(line -> head(line.waiting()))
                .sorted(byRank)
                .toList();
    }

    private static Stream<Integer> head(NavigableSet<Integer> tasks) {
        return tasks.isEmpty() ? Stream.empty() : Stream.of(tasks.first());
    }

    private Line lineOf(int task) {
        return lines.computeIfAbsent(wantsOf(task), wants -> new Line(new TreeSet<>(byRank), new TreeSet<>(byRank)));
    }

    private Wants wantsOf(int task) {
        GraphTask.Need need = graph.task(task).need();
        return new Wants(
                graph.task(task).kinds(),
                need instanceof GraphTask.FromPool pool
                        ? needsByBlockSize.computeIfAbsent(blockSize.applyAsLong(pool.bytes()), size -> need)
                        : need);
    }
}
