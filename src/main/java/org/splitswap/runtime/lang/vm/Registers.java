package org.splitswap.runtime.lang.vm;

import java.util.function.Supplier;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.WorkItemQuery;

/** The instructions that work on registers alone. */
final class Registers {
    /** What one lane's sine or power takes. */
    private static final long SLOW_STEPS = 6;

    private Registers() {}

    static Instruction compute(int result, Formula formula, int first, int second, int third) {
        if (formula instanceof Formula.Slow slow) {
            Instruction inner = compute(result, slow.inner(), first, second, third);
            return warp -> {
                warp.steps.charge(SLOW_STEPS * Long.bitCount(warp.mask));
                inner.run(warp);
            };
        }
        return warp -> {
            long[] to = warp.registers[result];
            long[] a = warp.registers[first];
            long[] b = warp.registers[second];
            long[] c = warp.registers[third];
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                to[lane] = formula.apply(a[lane], b[lane], c[lane]);
            }
        };
    }

    static Instruction move(int from, int to) {
        return warp -> copy(warp.mask, warp.registers[from], warp.registers[to]);
    }

    static void copy(long mask, long[] from, long[] to) {
        for (long lanes = mask; lanes != 0; lanes &= lanes - 1) {
            int lane = Long.numberOfTrailingZeros(lanes);
            to[lane] = from[lane];
        }
    }

    static Instruction workItem(int result, WorkItemQuery query, int dimension) {
        return warp -> {
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                warp.registers[result][lane] = warp.workItems.answer(query, warp.registers[dimension][lane], lane);
            }
        };
    }

    static Instruction markSet(int slot) {
        return warp -> warp.frame.slots[slot] |= warp.mask;
    }

    static Instruction markUnset(int slot) {
        return warp -> warp.frame.slots[slot] &= ~warp.mask;
    }

    static Instruction requireSet(int slot, int register, String name, Place place) {
        Supplier<String> reason = () -> Memory.unset(name);
        return warp -> {
            for (long lanes = warp.mask & ~warp.frame.slots[slot]; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                warp.fault(new LaneFault(LaneFault.Kind.UNINITIALISED, lane, place, 0, 0, reason));
                warp.registers[register][lane] = 0;
            }
        };
    }

    static Instruction requireDivisor(int divisor, Expr source) {
        Supplier<String> reason = () -> "division by zero: " + source.called("the divisor") + " is 0";
        return warp -> {
            long[] values = warp.registers[divisor];
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                if (values[lane] == 0) {
                    warp.fault(new LaneFault(LaneFault.Kind.DIVISION_BY_ZERO, lane, source.place(), 0, 0, reason));
                }
            }
        };
    }

    /** Checks the index from which an element's address was made. The address alone may be one past the end. */
    static Instruction requireIndex(int address, int index, int length, boolean onlyAddress, Expr.Element source) {
        int end = onlyAddress ? length + 1 : length;
        int bytes = source.type().size();
        return warp -> {
            long[] values = warp.registers[index];
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                long value = values[lane];
                if (value < 0 || value >= end) {
                    long pointer = warp.registers[address][lane];
                    boolean inNextRow = warp.memory.holding(pointer, bytes) != null;
                    warp.fault(new LaneFault(
                            LaneFault.Kind.OUT_OF_BOUNDS,
                            lane,
                            source.place(),
                            inNextRow ? 0 : pointer,
                            bytes,
                            () -> Memory.outside(value, source.array().called("this array"), length)));
                    warp.registers[address][lane] = Pointers.NOWHERE;
                }
            }
        };
    }
}
