package org.splitswap.runtime.lang.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/**
 * Looks at the variables of one lane of a paused warp. It remembers what it has shown, and writes a value out
 * afresh only when that has changed.
 *
 * @param <V> what the caller makes of a name and the text of a value
 */
public final class Inspector<V> {
    /** Names a handle that is not 0. */
    @FunctionalInterface
    public interface Names {
        String nameOf(String handleType, int handle);
    }

    private final Warp warp;
    private final int lane;
    private final BiFunction<String, String, V> maker;
    private final Map<Var, Watch> watches = new HashMap<>();
    private final IdentityHashMap<Routine.Site, List<Watch>> watchesAt = new IdentityHashMap<>();

    public Inspector(Warp warp, int lane, BiFunction<String, String, V> maker) {
        this.warp = warp;
        this.lane = lane;
        this.maker = maker;
    }

    /** The variables in scope, the outermost first, without those that an inner one hides. */
    public List<V> variables(Names names) {
        List<Watch> inScope = watchesAt.computeIfAbsent(warp.frame.site, this::unhidden);
        List<V> variables = new ArrayList<>(inScope.size());
        for (Watch watch : inScope) {
            variables.add(watch.look(names));
        }
        return Collections.unmodifiableList(variables);
    }

    private List<Watch> unhidden(Routine.Site site) {
        Map<String, Routine.Home> byName = new LinkedHashMap<>();
        for (Routine.Home home : homes(site)) {
            byName.remove(home.variable.name());
            byName.put(home.variable.name(), home);
        }
        return byName.values().stream()
                .map(home -> watches.computeIfAbsent(home.variable, unused -> new Watch(home)))
                .toList();
    }

    private Deque<Routine.Home> homes(Routine.Site site) {
        Deque<Routine.Home> homes = new ArrayDeque<>();
        for (Routine.Visible visible = site.visible(); visible != null; visible = visible.earlier()) {
            homes.push(visible.home());
        }
        List<Var> globals = warp.executable.unit().globals();
        for (int i = globals.size() - 1; i >= 0; i--) {
            if (globals.get(i).place().offset() < site.place().offset()) {
                homes.push(new Routine.Home(globals.get(i), new int[0], new int[0]));
            }
        }
        return homes;
    }

    /** The outermost holder is named, since a parameter's name says less than that of its argument. */
    public Optional<String> holderOf(Type.Handle type, int handle) {
        for (Frame frame : warp.frames()) {
            for (Routine.Home home : homes(frame.site)) {
                Var variable = home.variable;
                if (variable.inMemory()) {
                    MemoryObject object = objectOf(home, frame);
                    int offset = find(object, variable.type(), 0, type, handle);
                    if (offset >= 0) {
                        return Optional.of(object.path(offset, 1));
                    }
                } else if (variable.type().equals(type)
                        && isSet(home, 0, frame)
                        && frame.registers[home.registers[0]][lane] == handle) {
                    return Optional.of(variable.name());
                }
            }
        }
        return Optional.empty();
    }

    /** Returns the offset of the handle, or -1. */
    private int find(MemoryObject object, Type type, int offset, Type.Handle wanted, int handle) {
        int found = -1;
        if (type instanceof Type.Array array
                && (array.element().isAggregate() || array.element().equals(wanted))) {
            for (int i = 0; i < array.length() && found < 0; i++) {
                found = find(
                        object, array.element(), offset + i * array.element().size(), wanted, handle);
            }
        } else if (type instanceof Struct struct) {
            for (Struct.Field field : struct.fields()) {
                found = found < 0 ? find(object, field.type(), offset + field.offset(), wanted, handle) : found;
            }
        } else if (type.equals(wanted)) {
            int position = object.position(lane, offset);
            found = object.isSet(position, Scalar.INT) && object.read(position, Scalar.INT) == handle ? offset : -1;
        }
        return found;
    }

    private MemoryObject objectOf(Routine.Home home, Frame frame) {
        return warp.memory.objectOf(
                home.variable.shared()
                        ? warp.executable.addressOf(home.variable)
                        : frame.registers[home.registers[0]][lane]);
    }

    private boolean isSet(Routine.Home home, int component, Frame frame) {
        return home.setSlots.length == 0 || (frame.slots[home.setSlots[component]] >> lane & 1) != 0;
    }

    /** One variable, as it was last seen. */
    private final class Watch {
        final Routine.Home home;

        /** For each component its bits and whether it is set or, for an object, its id and version. */
        final long[] seen;

        String text = "";

        @Nullable
        V shown;

        Watch(Routine.Home home) {
            this.home = home;
            seen = new long[2 * Math.max(1, home.registers.length)];
        }

        V look(Names names) {
            Frame frame = warp.frame;
            MemoryObject object = home.variable.inMemory() ? objectOf(home, frame) : null;
            boolean changed = object != null && see(0, object.id, object.version);
            for (int i = 0; object == null && i < home.registers.length; i++) {
                changed |= see(i, frame.registers[home.registers[i]][lane], isSet(home, i, frame) ? 1 : 0);
            }
            if (shown != null && !changed) {
                return shown;
            }
            ValueText values = new ValueText(warp.memory, names);
            Type type = home.variable.type();
            String now = object != null
                    ? values.of(object, lane)
                    : ValueText.vector(
                            type, i -> seen[2 * i + 1] == 0 ? ValueText.UNSET : values.of(type, seen[2 * i]));
            if (shown == null || !now.equals(text)) {
                text = now;
                shown = maker.apply(home.variable.name(), now);
            }
            return shown;
        }

        private boolean see(int index, long first, long second) {
            boolean changed = seen[2 * index] != first || seen[2 * index + 1] != second;
            seen[2 * index] = first;
            seen[2 * index + 1] = second;
            return changed;
        }
    }
}
