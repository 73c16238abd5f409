package org.splitswap.runtime.lang.vm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Var;

/** A function as instructions, with all that a call of it needs. The generator fills it in. */
final class Routine {
    /** Where a variable lives. */
    static final class Home {
        final Var variable;

        /** One for each component or, if it is in memory, one for its address. */
        final int[] registers;

        /** For each component, the slot of the lanes in which it has a value. Empty if it always has. */
        final int[] setSlots;

        Home(Var variable, int[] registers, int[] setSlots) {
            this.variable = variable;
            this.registers = registers;
            this.setSlots = setSlots;
        }
    }

    /** A variable in scope, and those that were declared before it. */
    record Visible(Home home, @Nullable Visible earlier) {}

    /** A point at which a frame can be found waiting. */
    record Site(Place place, @Nullable Visible visible) {}

    /** A statement, with the variables in scope before and after it. */
    record Statement(
            StatementKind kind,
            Place place,
            @Nullable Visible before,
            @Nullable Visible after) {}

    /** A slot in which lanes wait, and why. Once a branch is past {@code otherwise}, its other side waits there. */
    record Parking(int slot, Waiting.Reason reason, int line, Instruction.@Nullable Label otherwise) {}

    final int index;
    final Place place;
    final Map<Long, Integer> constants = new HashMap<>();
    final List<Place> loops = new ArrayList<>();
    final List<Parking> parkings = new ArrayList<>();
    Instruction[] code = {};
    int[] parameters = {};
    int registers;
    int slots;
    int objects;

    Routine(int index, Place place) {
        this.index = index;
        this.place = place;
    }
}
