package org.splitswap.runtime.lang.vm;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.lang.tree.Stmt;
import org.splitswap.runtime.lang.tree.Unit;
import org.splitswap.runtime.lang.tree.Var;

/** A program as instructions. It never changes, so any number of warps on any threads can run it. */
public final class Executable {
    private final Unit unit;
    private final Map<ProgramFunction, Routine> routines = new HashMap<>();
    private final Map<Var, Long> addresses = new HashMap<>();
    private final Routine startUp = new Routine(0, Place.START);

    public Executable(Unit unit) {
        this.unit = unit;
        long bytes = 0;
        for (Stmt.Declare declare : unit.shared()) {
            // A new memory gives out its slots in this order.
            addresses.put(declare.variable(), Pointers.to(addresses.size() + 1));
            bytes += declare.variable().type().size();
            if (bytes > CodeLimits.MEMORY_BYTES) {
                throw CodeLimits.pastMemory(
                        declare.place(), "the memory for '" + declare.variable().name() + "'");
            }
        }
        unit.functions()
                .forEach(function -> routines.put(function, new Routine(routines.size() + 1, function.place())));
        StatementGenerator.generateStartUp(new Assembler(this, startUp), unit.shared());
        unit.functions()
                .forEach(function -> StatementGenerator.generate(new Assembler(this, routine(function)), function));
    }

    public Unit unit() {
        return unit;
    }

    /** A memory in which the shared variables have their first values. */
    public Memory newMemory() {
        Memory memory = new Memory();
        unit.shared().forEach(declare -> memory.addVariable(declare.variable(), 1));
        Warp warp = new Warp(this, memory, new Steps(Long.MAX_VALUE), Observer.NONE, 1);
        warp.start(startUp, 1);
        warp.run();
        return memory;
    }

    Routine routine(ProgramFunction function) {
        return requireNonNull(routines.get(function));
    }

    int routineCount() {
        return routines.size() + 1;
    }

    String nameOf(Routine routine) {
        return unit.functions().get(routine.index - 1).name();
    }

    long addressOf(Var shared) {
        return requireNonNull(addresses.get(shared));
    }
}
