package org.splitswap.runtime.simt;

import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

/**
 * Finds races by OpenCL's rules: two work-items touch the same byte, one writes, they are not both atomic, no barrier
 * of their common group is between them, and it is not the same value written twice. The order in which lock-step
 * happens to run the two plays no part.
 */
final class RaceChecker implements Observer {
    private static final Access[] ACCESSES = Access.values();

    private final KernelLaunch.Range range;
    private final ProblemLog log;
    private final IdentityHashMap<MemoryObject, History> histories = new IdentityHashMap<>();
    private @Nullable History latest;
    private int groupStart;
    private int lastBarrierLine;

    /** What has been done to one object. Its cells are words until something touches less, and bytes from then on. */
    private static final class History {
        final MemoryObject object;

        /** By kind of access; null until there is one. */
        final @Nullable Witnesses[] witnesses = new Witnesses[ACCESSES.length];

        int cellBytes = Integer.BYTES;

        History(MemoryObject object) {
            this.object = object;
        }

        Witnesses of(Access access) {
            Witnesses found = witnesses[access.ordinal()];
            if (found == null) {
                found = new Witnesses(object.size() / cellBytes + 1, object.space() == Space.GLOBAL);
                witnesses[access.ordinal()] = found;
            }
            return found;
        }

        void forEach(Consumer<Witnesses> action) {
            for (Witnesses each : witnesses) {
                if (each != null) {
                    action.accept(each);
                }
            }
        }
    }

    RaceChecker(KernelLaunch.Range range, ProblemLog log) {
        this.range = range;
        this.log = log;
    }

    @Override
    public void group(int group) {
        groupStart = group * range.groupSize();
        lastBarrierLine = 0;
        forgetRecent();
    }

    @Override
    public void barrierOpens(Place place) {
        lastBarrierLine = place.line();
        forgetRecent();
    }

    private void forgetRecent() {
        histories.values().forEach(history -> history.forEach(Witnesses::forgetRecent));
    }

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        // Writes come lane by lane, with their values.
        for (long lanes = access == Access.WRITE ? 0 : warp.activeLanes(); lanes != 0; lanes &= lanes - 1) {
            int lane = Long.numberOfTrailingZeros(lanes);
            MemoryObject object = warp.memory().holding(pointers[lane], bytes);
            if (object != null && (object.space() == Space.GLOBAL || object.space() == Space.LOCAL)) {
                touch(object, Pointers.offset(pointers[lane]), bytes, access, witness(warp, lane, place), 0);
            }
        }
    }

    @Override
    public void write(Warp warp, Place place, int lane, long pointer, int bytes, long bits) {
        MemoryObject object = warp.memory().objectOf(pointer);
        int offset = Pointers.offset(pointer);
        touch(object, offset, bytes, Access.WRITE, witness(warp, lane, place), bits ^ object.bits(offset, bytes));
    }

    private long witness(Warp warp, int lane, Place place) {
        return Witnesses.witness(groupStart + warp.firstItem() + lane, place.line());
    }

    private void touch(MemoryObject object, int offset, int bytes, Access access, long witness, long changedBits) {
        History history =
                latest != null && latest.object == object ? latest : histories.computeIfAbsent(object, History::new);
        latest = history;
        if (history.cellBytes > 1 && (offset | bytes) % Integer.BYTES != 0) {
            history.forEach(witnesses -> witnesses.split(Integer.BYTES));
            history.cellBytes = 1;
        }
        int size = history.cellBytes;
        int shift = Integer.numberOfTrailingZeros(size);
        Witnesses own = history.of(access);
        boolean reported = false;
        for (int i = 0; i < bytes; i += size) {
            int cell = (offset + i) >> shift;
            boolean changes = (changedBits >>> (i * Byte.SIZE)) << (Long.SIZE - size * Byte.SIZE) != 0;
            for (Access other : ACCESSES) {
                Witnesses others = history.witnesses[other.ordinal()];
                if (others != null && !reported && (other != access || access == Access.WRITE)) {
                    long rival = others.rival(cell, Witnesses.item(witness), groupStart, other == access && !changes);
                    if (rival != 0) {
                        reported = true;
                        report(
                                object,
                                offset + i,
                                Math.min(bytes, size),
                                new Side(access, witness),
                                new Side(other, rival));
                    }
                }
            }
            own.add(cell, witness, changes);
        }
    }

    private record Side(Access access, long witness) {
        int line() {
            return Witnesses.line(witness);
        }
    }

    /** A race is told from the side of its read, so that one missing barrier is one problem in any order. */
    private void report(MemoryObject object, int offset, int bytes, Side later, Side earlier) {
        Side mine = earlier.access() == Access.READ ? earlier : later;
        Side other = earlier.access() == Access.READ ? later : earlier;
        log.add(
                Problem.Kind.RACE,
                mine.line(),
                () -> new Problem(
                        Problem.Kind.RACE,
                        mine.line(),
                        globalId(mine),
                        1,
                        "",
                        Optional.of(Problem.Cell.of(object, offset, bytes)),
                        Optional.of(new Problem.Race(
                                mine.access(),
                                other.access(),
                                other.line(),
                                apart(globalId(mine), globalId(other)),
                                lastBarrierLine)),
                        OptionalInt.of(globalId(other))));
    }

    private int globalId(Side side) {
        int item = Witnesses.item(side.witness());
        return range.item(item / range.groupSize(), item % range.groupSize());
    }

    private Problem.Apart apart(int one, int other) {
        if (range.groupOf(one) != range.groupOf(other)) {
            return Problem.Apart.GROUPS;
        }
        return range.nthOf(one) / range.warp() == range.nthOf(other) / range.warp()
                ? Problem.Apart.LANES
                : Problem.Apart.WARPS;
    }
}
