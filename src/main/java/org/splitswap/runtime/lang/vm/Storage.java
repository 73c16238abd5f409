package org.splitswap.runtime.lang.vm;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/** Where a value is kept, as the generator sees it: it emits the instructions that read or write there. */
sealed interface Storage {
    int[] read(Assembler out);

    void write(Assembler out, int[] values);

    /** Some of the components. */
    Storage pick(List<Integer> picked, Expr source);

    static Storage of(Assembler out, Var variable, Expr source) {
        Routine.Home home = out.home(variable);
        return variable.inMemory()
                ? at(home.registers[0], variable.type(), source)
                : new InRegisters(home, all(variable.type()), source);
    }

    static Storage at(int address, Type type, Expr source) {
        return new InMemory(address, type, all(type), source);
    }

    private static List<Integer> all(Type type) {
        return IntStream.range(0, type.components()).boxed().toList();
    }

    /** Components of a variable whose address is never taken. */
    record InRegisters(Routine.Home home, List<Integer> components, Expr source) implements Storage {
        @Override
        public int[] read(Assembler out) {
            for (int component : home.setSlots.length == 0 ? List.<Integer>of() : components) {
                String suffix = home.registers.length == 1 ? "" : "." + "xyzw".charAt(component);
                out.emit(Registers.requireSet(
                        home.setSlots[component],
                        home.registers[component],
                        home.variable.name() + suffix,
                        source.place()));
            }
            return registers();
        }

        @Override
        public void write(Assembler out, int[] values) {
            out.move(values, registers());
            for (int component : home.setSlots.length == 0 ? List.<Integer>of() : components) {
                out.emit(Registers.markSet(home.setSlots[component]));
            }
        }

        @Override
        public Storage pick(List<Integer> picked, Expr by) {
            return new InRegisters(home, picked.stream().map(components::get).toList(), by);
        }

        private int[] registers() {
            return components.stream()
                    .mapToInt(component -> home.registers[component])
                    .toArray();
        }
    }

    /** Components of a value in memory. A struct is not read: its address stands for it. */
    record InMemory(int address, Type type, List<Integer> components, Expr source) implements Storage {
        @Override
        public int[] read(Assembler out) {
            if (type.isAggregate()) {
                return new int[] {address};
            }
            int[] values = out.temporaries(components.size());
            for (int i = 0; i < values.length; i += runLength()) {
                out.emit(Transfers.load(
                        Arrays.copyOfRange(values, i, i + runLength()), addressOf(out, i), type.component(), source));
            }
            return values;
        }

        @Override
        public void write(Assembler out, int[] values) {
            if (type.isAggregate()) {
                out.emit(Transfers.copy(values[0], address, type, source));
                return;
            }
            for (int i = 0; i < values.length; i += runLength()) {
                out.emit(Transfers.store(
                        Arrays.copyOfRange(values, i, i + runLength()), addressOf(out, i), type.component(), source));
            }
        }

        @Override
        public Storage pick(List<Integer> picked, Expr by) {
            return new InMemory(
                    address, type, picked.stream().map(components::get).toList(), by);
        }

        /** Neighbours in their own order are one access, as they are on a device. */
        private int runLength() {
            return IntStream.range(0, components.size()).allMatch(i -> components.get(i) == components.get(0) + i)
                    ? components.size()
                    : 1;
        }

        private int addressOf(Assembler out, int i) {
            return out.offset(address, components.get(i) * type.component().size());
        }
    }
}
