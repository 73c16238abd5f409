package org.splitswap.runtime.lang.vm;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Var;

/** The instructions that park lanes, bring them back, and call. See {@link Warp} for the idea. */
final class Flow {
    private Flow() {}

    static Instruction reach(Routine.Statement statement) {
        Place place = statement.place();
        return warp -> {
            warp.reach(place);
            if (warp.debugger != null) {
                warp.debugger.reach(statement);
            }
        };
    }

    static Instruction jump(Instruction.Label target) {
        return warp -> warp.next = target.position;
    }

    /** Parks the lanes in which the condition is false. */
    static Instruction keep(int condition, int slot, Instruction.Label whenEmpty) {
        return warp -> keep(warp, condition, slot, whenEmpty);
    }

    private static void keep(Warp warp, int condition, int slot, Instruction.Label whenEmpty) {
        long[] values = warp.registers[condition];
        long parked = 0;
        for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
            parked |= values[Long.numberOfTrailingZeros(lanes)] == 0 ? Long.lowestOneBit(lanes) : 0;
        }
        warp.frame.slots[slot] |= parked;
        activate(warp, warp.mask & ~parked, whenEmpty);
    }

    /** The same for the condition of a statement, which a debugger shows. */
    static Instruction branch(int condition, int slot, Instruction.Label whenEmpty) {
        return warp -> {
            long tested = warp.mask;
            keep(warp, condition, slot, whenEmpty);
            if (warp.debugger != null) {
                warp.debugger.listener.branch(warp.mask, tested & ~warp.mask);
            }
        };
    }

    /** Else: the parked lanes and the active ones change places. */
    static Instruction swap(int slot, Instruction.Label whenEmpty) {
        return warp -> {
            long parked = warp.frame.slots[slot];
            warp.frame.slots[slot] = warp.mask;
            activate(warp, parked, whenEmpty);
        };
    }

    static Instruction park(int slot, Instruction.Label whenEmpty) {
        return warp -> {
            warp.frame.slots[slot] |= warp.mask;
            activate(warp, 0, whenEmpty);
        };
    }

    static Instruction join(int slot, Instruction.Label whenEmpty) {
        return warp -> {
            long parked = warp.frame.slots[slot];
            warp.frame.slots[slot] = 0;
            activate(warp, warp.mask | parked, whenEmpty);
        };
    }

    /** The join at which a {@code for} starts its third part. */
    static Instruction advance(int slot, Instruction.Label whenEmpty, Routine.Statement loop) {
        Instruction join = join(slot, whenEmpty);
        return warp -> {
            join.run(warp);
            if (warp.debugger != null && warp.mask != 0) {
                warp.debugger.advance(loop);
            }
        };
    }

    /** Switch: parks each lane at its case. */
    static Instruction dispatch(int value, Map<Long, Integer> slotOfCase, int otherwise, Instruction.Label firstCase) {
        return warp -> {
            for (long lanes = warp.mask; lanes != 0; lanes &= lanes - 1) {
                warp.frame
                                .slots[
                                slotOfCase.getOrDefault(
                                        warp.registers[value][Long.numberOfTrailingZeros(lanes)], otherwise)] |=
                        Long.lowestOneBit(lanes);
            }
            activate(warp, 0, firstCase);
        };
    }

    private static void activate(Warp warp, long lanes, Instruction.Label whenEmpty) {
        warp.mask = lanes;
        if (lanes == 0) {
            warp.next = whenEmpty.position;
        }
    }

    static Instruction startLoop(int loop) {
        return warp -> warp.frame.loopStarts[loop] = warp.steps.taken();
    }

    static Instruction endLoop(int loop) {
        return warp -> {
            Frame frame = warp.frame;
            frame.longestRuns[loop] = Math.max(frame.longestRuns[loop], warp.steps.taken() - frame.loopStarts[loop]);
            frame.loopStarts[loop] = Frame.NOT_RUNNING;
        };
    }

    /** Starts the life of a variable in memory, and puts its address in a register. */
    static Instruction create(Var variable, int object, int register) {
        return warp -> {
            MemoryObject memory = warp.frame.objects[object];
            if (memory == null) {
                memory = warp.memory.addVariable(variable, warp.width);
                warp.frame.objects[object] = memory;
            }
            Memory.revive(memory);
            warp.steps.chargeBytes((long) memory.size() * warp.width);
            Arrays.fill(warp.registers[register], Pointers.to(memory.id));
        };
    }

    /** Ends the lives of a block's variables. No lane is parked inside the block by then. */
    static Instruction destroy(int firstObject, int endObject, Instruction.Label whenEmpty) {
        return warp -> {
            for (int object = firstObject; object < endObject; object++) {
                requireNonNull(warp.frame.objects[object]).id = 0;
            }
            activate(warp, warp.mask, whenEmpty);
        };
    }

    static Instruction call(Routine routine, int[] arguments, int @Nullable [] results, Routine.Site site) {
        return warp -> {
            long[][] from = warp.registers;
            warp.frame.site = site;
            warp.enter(routine, site.place());
            warp.frame.results = results;
            warp.steps.charge(arguments.length);
            for (int i = 0; i < arguments.length; i++) {
                Registers.copy(warp.mask, from[arguments[i]], warp.registers[routine.parameters[i]]);
            }
        };
    }

    /** The end of a function. Lanes that are still active have not met a return. */
    static Instruction finish(ProgramFunction function, int returnedSlot, int[] values, Place brace) {
        return warp -> {
            Frame callee = warp.frame;
            int[] results = callee.results;
            for (long lanes = results == null ? 0 : warp.mask; lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                warp.fault(new LaneFault(
                        LaneFault.Kind.UNINITIALISED,
                        lane,
                        brace,
                        0,
                        0,
                        () -> "'%s' ends here without returning a value".formatted(function.name())));
                for (int value : function.returns().isAggregate() ? new int[0] : values) {
                    callee.registers[value][lane] = 0;
                }
            }
            warp.mask |= callee.slots[returnedSlot];
            callee.slots[returnedSlot] = 0;
            callee.results = null;
            warp.leave();
            for (int i = 0; results != null && i < results.length; i++) {
                Registers.copy(warp.mask, callee.registers[values[i]], warp.registers[results[i]]);
            }
            if (warp.debugger != null) {
                warp.debugger.returned();
            }
        };
    }

    /** Only host loops have a library, so this is for one lane. */
    static Instruction callLibrary(Expr.ExternalCall call, int[] arguments, int result, Routine.Site site) {
        return warp -> {
            long[] values = new long[arguments.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = warp.registers[arguments[i]][0];
            }
            warp.steps.charge(values.length);
            warp.frame.site = site;
            warp.noteLine(site.place());
            warp.answerRegister = result;
            warp.pause = new Pause.AtCall(call, values);
        };
    }

    static Instruction barrier(int fences, Routine.Site site) {
        return warp -> {
            warp.frame.site = site;
            warp.pauseAtBarrier(site.place(), (int) warp.registers[fences][warp.firstLane()]);
        };
    }
}
