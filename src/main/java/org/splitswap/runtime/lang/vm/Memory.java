package org.splitswap.runtime.lang.vm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.runtime.lang.token.CodeLimits;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Expr;
import org.splitswap.runtime.lang.tree.Nothing;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.lang.tree.Var;

/**
 * All the objects that pointers can point to. An object's id is its slot in this table and a count of its lives,
 * so a pointer that outlives its variable is caught, and the variable can still be named.
 */
public final class Memory {
    private static final int SLOTS = 1 << 16;

    /** Slot 0 is what the null pointer points to. */
    private MemoryObject[] objects = {new MemoryObject("", Qualified.plain(Nothing.VOID), 0, new byte[0], false)};

    private int count = 1;
    private long bytesUsed;

    Memory() {}

    /** A buffer of the caller's, which is copied at the first write. Returns a pointer to it. */
    public long addBuffer(String name, Qualified element, byte[] bytes) {
        MemoryObject buffer = new MemoryObject(name, arrayOf(element, bytes.length), bytes.length, bytes, false);
        buffer.borrowed = true;
        return Pointers.to(add(buffer, Place.START).id);
    }

    /** Local memory whose size the launch decides. Returns a pointer to it. */
    public long addLocal(Var parameter, Qualified element, long size) {
        reserve(size, parameter.place(), "'" + parameter.name() + "'");
        int bytes = (int) size;
        return Pointers.to(add(
                        new MemoryObject(parameter.name(), arrayOf(element, bytes), bytes, new byte[bytes], true),
                        parameter.place())
                .id);
    }

    private static Qualified arrayOf(Qualified element, int bytes) {
        Type type = element.type().size() == 0 ? Scalar.UCHAR : element.type();
        return element.with(new Type.Array(type, bytes / type.size()));
    }

    MemoryObject addVariable(Var variable, int copies) {
        int size = variable.type().size();
        reserve(
                (long) size * copies,
                variable.place(),
                variable.name().isEmpty() ? "this value" : "'" + variable.name() + "'");
        boolean startsUnset = !variable.shared() || variable.declared().space() == Space.LOCAL;
        return add(
                new MemoryObject(variable.name(), variable.declared(), size, new byte[size * copies], startsUnset),
                variable.place());
    }

    void reserve(long bytes, Place place, String what) {
        bytesUsed += bytes;
        if (bytesUsed > CodeLimits.MEMORY_BYTES) {
            throw CodeLimits.pastMemory(place, "the memory for " + what);
        }
    }

    private MemoryObject add(MemoryObject object, Place place) {
        if (count == SLOTS) {
            throw CodeLimits.past(place, "this", SLOTS - 1, "arrays and structs at once");
        }
        objects = count < objects.length ? objects : Arrays.copyOf(objects, 2 * count);
        objects[count] = object;
        object.id = count;
        object.lastId = count++;
        return object;
    }

    /** Starts a variable's next life, with no value. */
    static void revive(MemoryObject object) {
        object.lastId = (object.lastId + SLOTS) & Integer.MAX_VALUE;
        object.id = object.lastId;
        object.unset();
    }

    /** A work-group starts with nothing in local memory. */
    public void clearLocal(Steps steps) {
        steps.charge(count);
        for (int slot = 1; slot < count; slot++) {
            if (objects[slot].space() == Space.LOCAL) {
                objects[slot].unset();
                steps.chargeBytes(objects[slot].size());
            }
        }
    }

    /** The object that a pointer points into, or did. */
    public MemoryObject objectOf(long pointer) {
        int slot = Pointers.object(pointer) & (SLOTS - 1);
        return objects[slot < count ? slot : 0];
    }

    /** The object behind a pointer, if it exists and has so many bytes there. */
    public @Nullable MemoryObject holding(long pointer, int bytes) {
        MemoryObject object = objectOf(pointer);
        int offset = Pointers.offset(pointer);
        return object.id == Pointers.object(pointer) && offset >= 0 && offset <= object.size() - bytes ? object : null;
    }

    LaneFault outside(long pointer, int bytes, int lane, Expr source) {
        return new LaneFault(
                LaneFault.Kind.OUT_OF_BOUNDS,
                lane,
                source.place(),
                pointer,
                bytes,
                () -> whyNot(pointer, bytes, source));
    }

    LaneFault unset(long pointer, int bytes, int lane, Expr source) {
        return new LaneFault(
                LaneFault.Kind.UNINITIALISED,
                lane,
                source.place(),
                pointer,
                bytes,
                () -> unset(objectOf(pointer).path(Pointers.offset(pointer), bytes)));
    }

    /** For a library that takes an array, in a warp of one lane. */
    public int[] readInts(long pointer, int length, Expr source) {
        if (length == 0) {
            return new int[0];
        }
        for (long end : new long[] {pointer, Pointers.plus(pointer, length - 1, Integer.BYTES)}) {
            if (holding(end, Integer.BYTES) == null) {
                throw outside(end, Integer.BYTES, 0, source);
            }
        }
        MemoryObject object = objectOf(pointer);
        int[] values = new int[length];
        for (int i = 0; i < length; i++) {
            long element = Pointers.plus(pointer, i, Integer.BYTES);
            if (!object.isSet(Pointers.offset(element), Scalar.INT)) {
                throw unset(element, Integer.BYTES, 0, source);
            }
            values[i] = (int) object.read(Pointers.offset(element), Scalar.INT);
        }
        return values;
    }

    static String unset(String name) {
        return "'" + name + "' is read before it has been given a value";
    }

    static String outside(long index, String array, int length) {
        return "index %s is outside %s, which has %s%s"
                .formatted(
                        index,
                        array,
                        Counts.of(length, "element"),
                        length == 0 ? "" : length == 1 ? " (index 0)" : " (0 to " + (length - 1) + ")");
    }

    private String whyNot(long pointer, long bytes, Expr source) {
        MemoryObject object = objectOf(pointer);
        String name = object.name().isEmpty() ? "a value without a name" : "'" + object.name() + "'";
        String through = source.origin().orElse(source).called("this pointer");
        if (object == objects[0]) {
            return through
                    + (Pointers.object(pointer) == 0 ? " is null, so it points to nothing" : " points to nothing");
        }
        if (object.id != Pointers.object(pointer)) {
            return "%s points to %s, which no longer exists: the block that declared it has ended"
                    .formatted(through, name);
        }
        int offset = Pointers.offset(pointer);
        if (offset == Integer.MAX_VALUE || offset == Integer.MIN_VALUE) {
            return "this index is far outside " + name;
        }
        if (object.type() instanceof Type.Array array) {
            long index = Math.floorDiv(
                    offset < 0 ? offset : offset + bytes - 1, array.element().size());
            return outside(index, name, array.length());
        }
        return "this reaches outside %s, which is one %s and not an array".formatted(name, object.type());
    }
}
