package org.splitswap.runtime.sched;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;

/** Tasks and their dependencies, checked to be acyclic. A task is known by its index. */
public final class TaskGraph {
    /** A long cycle is shown by its first so many tasks. */
    private static final int CYCLE_SHOWN = 12;

    /** A graph that cannot run, and the task at which that shows. */
    public static final class InvalidException extends IllegalArgumentException {
        private final int task;

        InvalidException(int task, String reason) {
            super(reason);
            this.task = task;
        }

        public int task() {
            return task;
        }
    }

    private final List<GraphTask> tasks;
    private final List<List<Integer>> predecessors;
    private final List<List<Integer>> successors;
    private final List<Integer> sorted;
    private final long[] remainingNanos;

    public TaskGraph(List<GraphTask> tasks) {
        this.tasks = List.copyOf(tasks);
        predecessors = resolve(tasks);
        successors = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(tasks.size())
                .toList();
        for (int task = 0; task < tasks.size(); task++) {
            for (int before : predecessors.get(task)) {
                successors.get(before).add(task);
            }
        }
        sorted = sort();
        remainingNanos = new long[tasks.size()];
        for (int place = sorted.size() - 1; place >= 0; place--) {
            int task = sorted.get(place);
            remainingNanos[task] = task(task).shortestNanos()
                    + successors(task).stream()
                            .mapToLong(next -> remainingNanos[next])
                            .max()
                            .orElse(0);
        }
    }

    public int size() {
        return tasks.size();
    }

    public GraphTask task(int index) {
        return tasks.get(index);
    }

    public TaskRef ref(int index) {
        GraphTask task = task(index);
        Optional<String> block = task.need() instanceof GraphTask.Reserved reserved
                ? Optional.of(reserved.block())
                : task.need() instanceof GraphTask.FromPool ? Optional.of(task.name()) : Optional.empty();
        return new TaskRef(index, task.name(), block);
    }

    public List<Integer> predecessors(int index) {
        return predecessors.get(index);
    }

    public List<Integer> successors(int index) {
        return Collections.unmodifiableList(successors.get(index));
    }

    /** Every task, each after all that it depends on. */
    public List<Integer> sorted() {
        return sorted;
    }

    /** The longest path from the start of a task to the end of the graph, with each task at its shortest time. */
    public long remainingNanos(int index) {
        return remainingNanos[index];
    }

    /** The longest path of all. No schedule is shorter, however many lanes it has. */
    public List<Integer> criticalPath() {
        List<Integer> path = new ArrayList<>();
        for (List<Integer> next = sorted; !next.isEmpty(); next = successors(path.get(path.size() - 1))) {
            path.add(Collections.max(next, Comparator.comparingLong(this::remainingNanos)));
        }
        return path;
    }

    /** Each task's place in the ready queue: by higher priority, then the policy's order, then file order. */
    public List<Integer> ranks(Policy policy) {
        Iterator<Integer> order = IntStream.range(0, size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(task -> task(task).priority())
                        .reversed()
                        .thenComparingLong(task -> policy.orderOf(this, task)))
                .iterator();
        Integer[] ranks = new Integer[size()];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[order.next()] = rank;
        }
        return List.of(ranks);
    }

    private static List<List<Integer>> resolve(List<GraphTask> tasks) {
        Map<String, Integer> byName = new LinkedHashMap<>();
        for (GraphTask task : tasks) {
            if (byName.putIfAbsent(task.name(), byName.size()) != null) {
                throw new InvalidException(byName.size(), "there is already a task named " + task.name());
            }
        }
        return IntStream.range(0, tasks.size())
                .mapToObj(index -> tasks.get(index).after().stream()
                        .map(name -> {
                            Integer before = byName.get(name);
                            if (before == null) {
                                throw new InvalidException(
                                        index,
                                        "there is no task named " + name
                                                + Keywords.nearest(name, byName.keySet())
                                                        .map(near -> "; did you mean " + near + "?")
                                                        .orElse(""));
                            }
                            return before;
                        })
                        .toList())
                .toList();
    }

    private List<Integer> sort() {
        int[] unmet = predecessors.stream().mapToInt(List::size).toArray();
        List<Integer> order = new ArrayList<>(IntStream.range(0, size())
                .filter(task -> unmet[task] == 0)
                .boxed()
                .toList());
        for (int place = 0; place < order.size(); place++) {
            successors(order.get(place)).stream()
                    .filter(next -> --unmet[next] == 0)
                    .forEach(order::add);
        }
        if (order.size() < size()) {
            throw cycle(task -> unmet[task] > 0);
        }
        return List.copyOf(order);
    }

    /** Every task that could not be sorted has a predecessor that could not either, so walking back must loop. */
    private InvalidException cycle(IntPredicate unsorted) {
        Set<Integer> walked = new LinkedHashSet<>();
        int at = IntStream.range(0, size()).filter(unsorted).findFirst().orElseThrow();
        while (walked.add(at)) {
            at = predecessors(at).stream().filter(unsorted::test).findFirst().orElseThrow();
        }
        int start = at;
        List<String> loop = new ArrayList<>(walked.stream()
                .dropWhile(task -> task != start)
                .map(task -> task(task).name())
                .toList());
        Collections.reverse(loop);
        String path = String.join(" → ", loop.subList(0, Math.min(CYCLE_SHOWN, loop.size())))
                + (loop.size() > CYCLE_SHOWN ? " → …" : "");
        return new InvalidException(
                start,
                "these tasks wait for each other in a cycle: " + task(start).name() + " → " + path);
    }
}
