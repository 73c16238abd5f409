package org.splitswap.runtime.simt;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.lang.tree.Scalar;

/** The contents of a buffer, or one argument's value: typed, little-endian bytes that never change. */
public final class Cells {
    private final CellType type;
    private final byte[] bytes;

    /** Keeps the array, which nobody may write from now on. */
    Cells(CellType type, byte[] bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    /** A copy of the bytes between the buffer's position and its limit. */
    public static Cells copyOf(CellType type, ByteBuffer source) {
        byte[] bytes = new byte[source.remaining()];
        source.get(source.position(), bytes);
        return new Cells(type, bytes);
    }

    public static Cells zeros(CellType type, int count) {
        return new Cells(type, new byte[Math.multiplyExact(count, type.bytes())]);
    }

    /** Whole cells, one number for each part. */
    public static Cells of(CellType type, List<? extends Number> numbers) {
        if (numbers.size() % type.parts().size() != 0) {
            throw new IllegalArgumentException(numbers.size() + " numbers make no whole cells of " + type.name());
        }
        return filled(type, numbers.size() / type.parts().size(), numbers::get);
    }

    /** So many cells. The function is asked for each of {@link #numbers} in turn, and its answer is converted as by a cast. */
    public static Cells filled(CellType type, int count, IntFunction<? extends Number> numbers) {
        Cells cells = zeros(type, count);
        int index = 0;
        for (int cell = 0; cell < count; cell++) {
            for (CellType.Part part : type.parts()) {
                long bits = part.type().bitsOf(numbers.apply(index++));
                for (int i = 0; i < part.type().size(); i++) {
                    cells.bytes[cell * type.bytes() + part.offset() + i] = (byte) (bits >> (i * Byte.SIZE));
                }
            }
        }
        return cells;
    }

    public CellType type() {
        return type;
    }

    public int count() {
        return bytes.length / type.bytes();
    }

    /** A read-only view. */
    public ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The array itself, for a reader that can be trusted. */
    byte[] shared() {
        return bytes;
    }

    /** A copy, for a kernel to write in. */
    public byte[] toArray() {
        return bytes.clone();
    }

    /** The parts of each cell in turn, as a view: see {@link Scalar#number}. */
    public List<Number> numbers() {
        return new AbstractList<>() {
            @Override
            public Number get(int index) {
                CellType.Part part = type.parts().get(index % type.parts().size());
                int offset = index / type.parts().size() * type.bytes() + part.offset();
                long bits = 0;
                for (int i = 0; i < part.type().size(); i++) {
                    bits |= Byte.toUnsignedLong(bytes[offset + i]) << (i * Byte.SIZE);
                }
                return part.type().number(bits);
            }

            @Override
            public int size() {
                return count() * type.parts().size();
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cells cells && type.equals(cells.type) && Arrays.equals(bytes, cells.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return type.name() + " " + numbers();
    }
}
