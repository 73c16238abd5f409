package org.splitswap.runtime.lang.vm;

import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Scalar;

/** The instructions that read and write memory. Each names the expression that it came from, for its messages. */
final class Transfers {
    private Transfers() {}

    /** Reads neighbouring components into their registers. */
    static Instruction load(int[] to, int address, Scalar type, Expr source) {
        return warp -> {
            long[] pointers = warp.registers[address];
            warp.observer.access(warp, Observer.Access.READ, source.place(), pointers, to.length * type.size());
            for (int i = 0; i < to.length; i++) {
                long[] values = warp.registers[to[i]];
                long offset = (long) i * type.size();
                for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                    int lane = Long.numberOfTrailingZeros(lanes);
                    values[lane] = warp.memory.read(pointers[lane] + offset, type, lane, source);
                }
            }
        };
    }

    static Instruction store(int[] from, int address, Scalar type, Expr source) {
        int bytes = from.length * type.size();
        return warp -> {
            long[] pointers = warp.registers[address];
            warp.observer.access(warp, Observer.Access.WRITE, source.place(), pointers, bytes);
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                MemoryObject object = warp.memory.checked(pointers[lane], bytes, lane, source);
                int position = object.position(lane, Pointers.offset(pointers[lane]));
                for (int i = 0; i < from.length; i++) {
                    object.write(position + i * type.size(), type, warp.registers[from[i]][lane]);
                }
            }
        };
    }

    static Instruction atomic(int result, int address, int first, int second, Expr.Atomic atomic) {
        Scalar type = atomic.type().component();
        return warp -> {
            long[][] registers = warp.registers;
            warp.observer.access(warp, Observer.Access.ATOMIC, atomic.place(), registers[address], type.size());
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                long pointer = registers[address][lane];
                long old = warp.memory.read(pointer, type, lane, atomic.pointer());
                MemoryObject object = warp.memory.objectOf(pointer);
                object.write(
                        object.position(lane, Pointers.offset(pointer)),
                        type,
                        atomic.formula().apply(old, registers[first][lane], registers[second][lane]));
                registers[result][lane] = old;
            }
        };
    }

    /** Copies a struct. */
    static Instruction copy(int fromAddress, int toAddress, int bytes, Expr source) {
        return warp -> {
            long[] from = warp.registers[fromAddress];
            long[] to = warp.registers[toAddress];
            warp.observer.access(warp, Observer.Access.READ, source.place(), from, bytes);
            warp.observer.access(warp, Observer.Access.WRITE, source.place(), to, bytes);
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                MemoryObject original = warp.memory.checked(from[lane], bytes, lane, source);
                MemoryObject target = warp.memory.checked(to[lane], bytes, lane, source);
                target.copy(
                        target.position(lane, Pointers.offset(to[lane])),
                        original,
                        original.position(lane, Pointers.offset(from[lane])),
                        bytes);
                warp.steps.chargeBytes(bytes);
            }
        };
    }

    /** Fills a whole variable with zeros. */
    static Instruction zero(int address) {
        return warp -> {
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                MemoryObject object = warp.memory.objectOf(warp.registers[address][lane]);
                object.zero(object.position(lane, 0), object.size());
                warp.steps.chargeBytes(object.size());
            }
        };
    }
}
