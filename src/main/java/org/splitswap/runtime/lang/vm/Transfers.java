package org.splitswap.runtime.lang.vm;

import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Type;

/** The instructions that read and write memory. Each names the expression that it came from, for its messages. */
final class Transfers {
    private Transfers() {}

    /** Reads neighbouring components into their registers. */
    static Instruction load(int[] to, int address, Scalar type, Expr source) {
        int bytes = to.length * type.size();
        return warp -> {
            long[] pointers = warp.registers[address];
            warp.access(Observer.Access.READ, source.place(), pointers, bytes);
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                long pointer = pointers[lane];
                MemoryObject object = checked(warp, pointer, bytes, lane, source);
                for (int i = 0; i < to.length; i++) {
                    warp.registers[to[i]][lane] = object == null
                            ? 0
                            : read(warp, object, pointer + (long) i * type.size(), type, lane, source);
                }
            }
        };
    }

    static Instruction store(int[] from, int address, Scalar type, Expr source) {
        int bytes = from.length * type.size();
        return warp -> {
            long[] pointers = warp.registers[address];
            warp.access(Observer.Access.WRITE, source.place(), pointers, bytes);
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                MemoryObject object = checked(warp, pointers[lane], bytes, lane, source);
                for (int i = 0; object != null && i < from.length; i++) {
                    long pointer = pointers[lane] + (long) i * type.size();
                    long value = warp.registers[from[i]][lane];
                    if (object.space() != Space.PRIVATE) {
                        warp.observer.write(warp, source.place(), lane, pointer, type.size(), value);
                    }
                    object.write(object.position(lane, Pointers.offset(pointer)), type, value);
                }
                warp.wrote(lane);
            }
        };
    }

    static Instruction atomic(int result, int address, int first, int second, Expr.Atomic atomic) {
        Scalar type = atomic.type().component();
        return warp -> {
            long[][] registers = warp.registers;
            warp.access(Observer.Access.ATOMIC, atomic.place(), registers[address], type.size());
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                long pointer = registers[address][lane];
                MemoryObject object = checked(warp, pointer, type.size(), lane, atomic.pointer());
                long old = 0;
                if (object != null) {
                    old = read(warp, object, pointer, type, lane, atomic.pointer());
                    object.write(
                            object.position(lane, Pointers.offset(pointer)),
                            type,
                            atomic.formula().apply(old, registers[first][lane], registers[second][lane]));
                }
                registers[result][lane] = old;
                warp.wrote(lane);
            }
        };
    }

    /** Copies a struct. */
    static Instruction copy(int fromAddress, int toAddress, Type type, Expr source) {
        int bytes = type.size();
        return warp -> {
            long[] from = warp.registers[fromAddress];
            long[] to = warp.registers[toAddress];
            warp.access(Observer.Access.READ, source.place(), from, bytes);
            warp.access(Observer.Access.WRITE, source.place(), to, bytes);
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                MemoryObject original = checked(warp, from[lane], bytes, lane, source);
                MemoryObject target = checked(warp, to[lane], bytes, lane, source);
                if (target == null) {
                    continue;
                }
                // Global memory keeps no note of what is unset, so this is the last chance to tell.
                int unset = original != null && target.space() == Space.GLOBAL
                        ? original.firstUnset(lane, Pointers.offset(from[lane]), type)
                        : -1;
                if (original != null && unset >= 0) {
                    warp.fault(warp.memory.unset(Pointers.to(original.id) + unset, 1, lane, source));
                }
                int start = original == null ? 0 : original.position(lane, Pointers.offset(from[lane]));
                int piece = bytes % Integer.BYTES == 0 ? Integer.BYTES : 1;
                for (int i = 0; target.space() != Space.PRIVATE && i < bytes; i += piece) {
                    warp.observer.write(
                            warp,
                            source.place(),
                            lane,
                            to[lane] + i,
                            piece,
                            original == null ? 0 : original.bits(start + i, piece));
                }
                int position = target.position(lane, Pointers.offset(to[lane]));
                if (original == null) {
                    target.zero(position, bytes);
                } else {
                    target.copy(position, original, start, bytes);
                }
                warp.wrote(lane);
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

    /** The object behind a lane's pointer, or null after a fault. */
    private static @Nullable MemoryObject checked(Warp warp, long pointer, int bytes, int lane, Expr source) {
        MemoryObject object = warp.memory.holding(pointer, bytes);
        if (object == null && Pointers.object(pointer) != Pointers.object(Pointers.NOWHERE)) {
            warp.fault(warp.memory.outside(pointer, bytes, lane, source));
        }
        return object;
    }

    private static long read(Warp warp, MemoryObject object, long pointer, Scalar type, int lane, Expr source) {
        int position = object.position(lane, Pointers.offset(pointer));
        if (object.isSet(position, type)) {
            return object.read(position, type);
        }
        warp.fault(warp.memory.unset(pointer, type.size(), lane, source));
        return 0;
    }
}
