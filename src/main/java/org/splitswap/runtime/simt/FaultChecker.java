package org.splitswap.runtime.simt;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.LaneFault;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

/**
 * Turns the interpreter's faults into problems, and lets the warp go on.
 *
 * <p>Where a barrier is missing, one warp reads a local cell before a later warp has written it. That is a race, and
 * only the order of the warps makes it look uninitialised as well. So such a read is held back until the next barrier,
 * and dropped if another work-item gives the cell its value meanwhile.
 */
final class FaultChecker implements Observer {
    private final ProblemLog log;

    /** By pointer, then by line. */
    private final Map<Long, Map<Integer, HeldRead>> held = new LinkedHashMap<>();

    private static final class HeldRead {
        final int reader;
        final Supplier<Problem> problem;
        long times;

        HeldRead(int reader, Supplier<Problem> problem) {
            this.reader = reader;
            this.problem = problem;
        }
    }

    FaultChecker(ProblemLog log) {
        this.log = log;
    }

    @Override
    public void fault(Warp warp, LaneFault fault) {
        int nth = warp.firstItem() + fault.lane();
        int line = fault.place().line();
        MemoryObject object = warp.memory().objectOf(fault.pointer());
        Problem.Kind kind = kindOf(fault);
        Supplier<Problem> problem = () -> new Problem(
                kind,
                line,
                log.item(nth),
                1,
                fault.reason(),
                object.name().isEmpty()
                        ? Optional.empty()
                        : Optional.of(Problem.Cell.of(object, Pointers.offset(fault.pointer()), fault.bytes())),
                Optional.empty(),
                OptionalInt.empty());
        if (kind == Problem.Kind.UNINITIALISED && object.space() == Space.LOCAL) {
            log.announce(kind, line, problem);
            held.computeIfAbsent(fault.pointer(), unused -> new LinkedHashMap<>())
                    .computeIfAbsent(line, unused -> new HeldRead(nth, problem))
                    .times++;
        } else {
            log.add(kind, line, problem);
        }
    }

    @Override
    public void write(Warp warp, Place place, int lane, long pointer, int bytes, long bits) {
        Map<Integer, HeldRead> reads = held.isEmpty() ? null : held.remove(pointer);
        if (reads != null && reads.values().stream().anyMatch(read -> read.reader == warp.firstItem() + lane)) {
            count(reads);
        }
    }

    @Override
    public void barrierOpens(Place place) {
        settle();
    }

    /** No write can come any more for the reads that are held back. */
    void settle() {
        held.values().forEach(this::count);
        held.clear();
    }

    /** The fault that a group could not get past. */
    void stop(KernelLaunch.Stop stop) {
        LaneFault fault = stop.fault();
        Problem.Kind kind = kindOf(fault);
        int line = fault.place().line();
        log.add(
                kind,
                line,
                () -> new Problem(
                        kind,
                        line,
                        log.item(stop.item()),
                        1,
                        fault.reason(),
                        Optional.empty(),
                        Optional.empty(),
                        kind == Problem.Kind.BARRIER_DIVERGENCE
                                ? OptionalInt.of(log.item(stop.running()))
                                : OptionalInt.empty()));
    }

    private void count(Map<Integer, HeldRead> reads) {
        reads.forEach((line, read) -> log.count(Problem.Kind.UNINITIALISED, line, read.times, read.problem));
    }

    private static Problem.Kind kindOf(LaneFault fault) {
        return switch (fault.kind()) {
            case OUT_OF_BOUNDS -> Problem.Kind.OUT_OF_BOUNDS;
            case UNINITIALISED -> Problem.Kind.UNINITIALISED;
            case DIVISION_BY_ZERO -> Problem.Kind.DIVISION_BY_ZERO;
            case BARRIER_DIVERGENCE -> Problem.Kind.BARRIER_DIVERGENCE;
            case ENDLESS, OUT_OF_STEPS -> Problem.Kind.ENDLESS;
        };
    }
}
