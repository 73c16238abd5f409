package org.splitswap.runtime.lang.vm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Formula;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Var;

/** Collects the instructions of one routine, and hands out its registers and slots. */
final class Assembler {
    final Executable executable;
    final Routine routine;

    /** The variables in scope at the instruction that comes next. */
    Routine.@Nullable Visible visible;

    private final List<Instruction> code = new ArrayList<>();
    private final Map<Var, Routine.Home> homes = new HashMap<>();
    private final List<Integer> temporaries = new ArrayList<>();
    private int temporariesInUse;

    Assembler(Executable executable, Routine routine) {
        this.executable = executable;
        this.routine = routine;
    }

    void emit(Instruction instruction) {
        code.add(instruction);
    }

    void place(Instruction.Label label) {
        label.position = code.size();
    }

    void finish() {
        routine.code = code.toArray(Instruction[]::new);
    }

    int slot() {
        return routine.slots++;
    }

    /** A slot for lanes that wait at a statement. */
    int parking(Waiting.Reason reason, Place place, Instruction.@Nullable Label otherwise) {
        routine.parkings.add(new Routine.Parking(slot(), reason, place.line(), otherwise));
        return routine.slots - 1;
    }

    Routine.Statement statement(StatementKind kind, Place place) {
        return new Routine.Statement(kind, place, visible, visible);
    }

    int[] registers(int count) {
        return IntStream.range(0, count).map(i -> routine.registers++).toArray();
    }

    int constant(long bits) {
        return routine.constants.computeIfAbsent(bits, unused -> routine.registers++);
    }

    /** A register that keeps its value until {@link #releaseTemporaries}. */
    int temporary() {
        if (temporariesInUse == temporaries.size()) {
            temporaries.add(routine.registers++);
        }
        return temporaries.get(temporariesInUse++);
    }

    int[] temporaries(int count) {
        return IntStream.range(0, count).map(i -> temporary()).toArray();
    }

    void releaseTemporaries() {
        temporariesInUse = 0;
    }

    void move(int[] from, int[] to) {
        for (int i = 0; i < to.length; i++) {
            emit(Registers.move(from[i], to[i]));
        }
    }

    int[] copyOf(int[] registers) {
        int[] copy = temporaries(registers.length);
        move(registers, copy);
        return copy;
    }

    int compute(Formula formula, int a, int b, int c) {
        int result = temporary();
        emit(Registers.compute(result, formula, a, b, c));
        return result;
    }

    /** A pointer that is so many bytes further on. */
    int offset(int pointer, int bytes) {
        return bytes == 0 ? pointer : compute((a, b, c) -> Pointers.plus(a, bytes, 1), pointer, pointer, pointer);
    }

    Routine.Home home(Var variable) {
        return homes.computeIfAbsent(variable, this::newHome);
    }

    private Routine.Home newHome(Var variable) {
        if (variable.shared()) {
            return new Routine.Home(variable, new int[] {constant(executable.addressOf(variable))}, new int[0]);
        }
        int count = variable.inMemory() ? 1 : variable.type().components();
        int checked = !variable.inMemory() && variable.mayBeUnset() ? count : 0;
        return new Routine.Home(
                variable,
                registers(count),
                IntStream.range(0, checked).map(i -> slot()).toArray());
    }

    void show(Var variable) {
        if (!variable.name().isEmpty()) {
            visible = new Routine.Visible(home(variable), visible);
        }
    }

    Routine.Site site(Place place) {
        return new Routine.Site(place, visible);
    }
}
