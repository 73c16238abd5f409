package org.splitswap.runtime.lang.vm;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/**
 * A private variable as a {@link Debugger} last saw it in all lanes.
 *
 * @param lanes those that came to its declaration
 * @param bits for each component its bits by lane and then the lanes in which it is set or, for an object, its version
 */
@SuppressWarnings("ArrayRecordComponent") // nothing changes the array, and no two of these are compared
record Seen(long lanes, long[] bits, LaneVariable shown, boolean isOnlyItsBuffer) {
    static Seen of(Routine.Home home, Frame frame, long active, @Nullable Seen last, Memory memory, ValueText text) {
        long lanes = active | (last == null ? 0 : last.lanes);
        Var variable = home.variable;
        long[] first = frame.registers[home.registers[0]];
        long inFirstLane = first[Long.numberOfTrailingZeros(lanes)];
        long[] bits =
                variable.inMemory() ? new long[] {memory.objectOf(inFirstLane).version} : bitsOf(home, frame, lanes);
        if (last != null && last.lanes == lanes && Arrays.equals(last.bits, bits)) {
            return last;
        }
        Type type = variable.type();
        int width = first.length;
        List<String> values = new Texts(
                width,
                lanes,
                variable.inMemory()
                        ? lane -> text.of(memory.objectOf(inFirstLane), lane)
                        : numbers(type, bits, width, text));
        // Numbers are written out only when they are looked at. All else depends on memory, which goes on changing.
        boolean lazy = type.isNumeric() && !variable.inMemory();
        boolean onlyItsBuffer = type instanceof Type.Pointer
                && !variable.inMemory()
                && Pointers.offset(inFirstLane) == 0
                && memory.objectOf(inFirstLane).name().equals(variable.name())
                && LaneSets.stream(lanes).allMatch(lane -> first[lane] == inFirstLane);
        LaneVariable shown = new LaneVariable(variable.name(), type.toString(), lazy ? values : List.copyOf(values));
        return new Seen(
                lanes, bits, !lazy && last != null && last.shown.equals(shown) ? last.shown : shown, onlyItsBuffer);
    }

    private static long[] bitsOf(Routine.Home home, Frame frame, long lanes) {
        int width = frame.registers[home.registers[0]].length;
        long[] bits = new long[home.registers.length * (width + 1)];
        for (int i = 0; i < home.registers.length; i++) {
            long set = home.setSlots.length == 0 ? lanes : lanes & frame.slots[home.setSlots[i]];
            for (long rest = set; rest != 0; rest &= rest - 1) {
                int lane = Long.numberOfTrailingZeros(rest);
                bits[i * (width + 1) + lane] = frame.registers[home.registers[i]][lane];
            }
            bits[i * (width + 1) + width] = set;
        }
        return bits;
    }

    private static IntFunction<String> numbers(Type type, long[] bits, int width, ValueText text) {
        LongFunction<String> format = type.isNumeric() ? type.component()::format : value -> text.of(type, value);
        return lane -> ValueText.vector(
                type,
                i -> LaneSets.contains(bits[i * (width + 1) + width], lane)
                        ? format.apply(bits[i * (width + 1) + lane])
                        : LaneVariable.UNSET);
    }

    private static final class Texts extends AbstractList<String> {
        private final int width;
        private final long lanes;
        private final IntFunction<String> ofLane;

        Texts(int width, long lanes, IntFunction<String> ofLane) {
            this.width = width;
            this.lanes = lanes;
            this.ofLane = ofLane;
        }

        @Override
        public String get(int lane) {
            return LaneSets.contains(lanes, Objects.checkIndex(lane, width)) ? ofLane.apply(lane) : LaneVariable.ABSENT;
        }

        @Override
        public int size() {
            return width;
        }
    }
}
