package org.splitswap.runtime.lang.vm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Limits;
import org.splitswap.runtime.lang.tree.Qualified;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.tree.Struct;
import org.splitswap.runtime.lang.tree.Type;

/** A variable in memory, or a buffer: its bytes, and which of them have a value. A private one has a copy for each lane. */
public final class MemoryObject {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte SET = -1;

    private final String name;
    private final Qualified declared;
    private final int size;
    private final int laneStride;
    private byte[] data;

    /** {@link #SET} for each byte that has a value, or null if all always have. */
    private final byte @Nullable [] set;

    /** Whether the data is still the caller's. */
    boolean borrowed;

    /** What pointers to it hold, or 0 while it does not exist. */
    int id;

    /** The id of its latest life. */
    int lastId;

    /** Grows whenever its bytes may have changed. */
    long version;

    MemoryObject(String name, Qualified declared, int size, byte[] data, boolean startsUnset) {
        this.name = name;
        this.declared = declared;
        this.size = size;
        this.data = data;
        laneStride = data.length > size ? size : 0;
        set = startsUnset ? new byte[data.length] : null;
    }

    public String name() {
        return name;
    }

    public Space space() {
        return declared.space();
    }

    public Type type() {
        return declared.type();
    }

    public int size() {
        return size;
    }

    /** The bytes themselves. */
    public byte[] data() {
        return data;
    }

    private byte[] writable() {
        if (borrowed) {
            Limits.requireHeap(data.length, "writing to '" + name + "'");
            data = data.clone();
            borrowed = false;
        }
        return data;
    }

    /** The offset of the first number in a value that has not been set, or -1. */
    int firstUnset(int lane, int offset, Type type) {
        int found = -1;
        if (type instanceof Struct struct) {
            for (Struct.Field field : struct.fields()) {
                found = found < 0 ? firstUnset(lane, offset + field.offset(), field.type()) : found;
            }
        } else {
            Type part = type instanceof Type.Array array ? array.element() : type.component();
            for (int at = offset; at < offset + type.size() && found < 0; at += part.size()) {
                found = part instanceof Scalar scalar
                        ? isSet(position(lane, at), scalar) ? -1 : at
                        : firstUnset(lane, at, part);
            }
        }
        return found;
    }

    /** Where in the data a lane finds an offset. */
    int position(int lane, int offset) {
        return lane * laneStride + offset;
    }

    boolean isSet(int position, Scalar type) {
        return set == null || get(set, position, type.size()) == SET;
    }

    long read(int position, Scalar type) {
        long value = type.wrap(get(data, position, type.size()));
        return type == Scalar.BOOL && value != 0 ? 1 : value;
    }

    /** So many bytes, 1, 2, 4 or 8, as one number. A private object's are those of its first lane. */
    public long bits(int offset, int bytes) {
        return get(data, offset, bytes);
    }

    void write(int position, Scalar type, long value) {
        put(writable(), position, type.size(), value);
        if (set != null) {
            put(set, position, type.size(), SET);
        }
        version++;
    }

    void zero(int position, int bytes) {
        Arrays.fill(writable(), position, position + bytes, (byte) 0);
        if (set != null) {
            Arrays.fill(set, position, position + bytes, SET);
        }
        version++;
    }

    /** A field that has no value has none in the copy either. */
    void copy(int position, MemoryObject from, int fromPosition, int bytes) {
        System.arraycopy(from.data, fromPosition, writable(), position, bytes);
        if (set != null && from.set != null) {
            System.arraycopy(from.set, fromPosition, set, position, bytes);
        } else if (set != null) {
            Arrays.fill(set, position, position + bytes, SET);
        }
        version++;
    }

    void unset() {
        if (set != null) {
            Arrays.fill(set, (byte) 0);
            Arrays.fill(data, (byte) 0);
        }
        version++;
    }

    /** Names the smallest part that holds these bytes, such as {@code sets[1].in}. */
    public String path(int offset, int bytes) {
        StringBuilder path = new StringBuilder(name.isEmpty() ? "…" : name);
        Type type = type();
        int rest = offset;
        while (type.size() > bytes || type instanceof Type.Array) {
            if (type instanceof Type.Array array && array.element().size() >= bytes) {
                type = array.element();
                path.append('[').append(Math.floorDiv(rest, type.size())).append(']');
                rest = Math.floorMod(rest, type.size());
            } else if (type instanceof Struct struct) {
                Struct.Field holder = struct.fields().get(0);
                for (Struct.Field field : struct.fields()) {
                    holder = field.offset() <= rest ? field : holder;
                }
                type = holder.type();
                path.append('.').append(holder.name());
                rest -= holder.offset();
            } else {
                break;
            }
        }
        return path.toString();
    }

    private static long get(byte[] bytes, int position, int size) {
        return switch (size) {
            case Integer.BYTES -> (int) INTS.get(bytes, position);
            case Long.BYTES -> (long) LONGS.get(bytes, position);
            case Short.BYTES -> (short) SHORTS.get(bytes, position);
            default -> bytes[position];
        };
    }

    private static void put(byte[] bytes, int position, int size, long value) {
        switch (size) {
            case Integer.BYTES -> INTS.set(bytes, position, (int) value);
            case Long.BYTES -> LONGS.set(bytes, position, value);
            case Short.BYTES -> SHORTS.set(bytes, position, (short) value);
            default -> bytes[position] = (byte) value;
        }
    }
}
