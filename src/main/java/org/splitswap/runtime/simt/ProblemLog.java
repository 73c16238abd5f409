package org.splitswap.runtime.simt;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.vm.Observer;

/** Keeps one problem for each kind and line, and counts the rest. */
final class ProblemLog implements Observer {
    private static final int KINDS = Problem.Kind.values().length;

    private final KernelLaunch.Range range;
    private final LaunchObserver listener;
    private final Map<Integer, Tally> tallies = new LinkedHashMap<>();
    private final BitSet announced = new BitSet();
    private int group;

    private static final class Tally {
        final Problem first;
        long times;

        Tally(Problem first) {
            this.first = first;
        }
    }

    ProblemLog(KernelLaunch.Range range, LaunchObserver listener) {
        this.range = range;
        this.listener = listener;
    }

    @Override
    public void group(int number) {
        group = number;
        announced.clear();
    }

    /** The global id of the running group's n-th work-item. */
    int item(int nth) {
        return range.item(group, nth);
    }

    void add(Problem.Kind kind, int line, Supplier<Problem> problem) {
        announce(kind, line, problem);
        count(kind, line, 1, problem);
    }

    void announce(Problem.Kind kind, int line, Supplier<Problem> problem) {
        if (listener != LaunchObserver.NONE && !announced.get(key(kind, line))) {
            announced.set(key(kind, line));
            listener.problem(problem.get());
        }
    }

    void count(Problem.Kind kind, int line, long times, Supplier<Problem> problem) {
        tallies.computeIfAbsent(key(kind, line), unused -> new Tally(problem.get())).times += times;
    }

    List<Problem> problems() {
        return tallies.values().stream()
                .map(tally -> tally.first.withTimes(tally.times))
                .toList();
    }

    private static int key(Problem.Kind kind, int line) {
        return line * KINDS + kind.ordinal();
    }
}
