package org.splitswap.runtime.lang.tree;

import java.math.BigInteger;
import org.splitswap.base.Keywords;

/**
 * The types of numbers, with OpenCL's sizes. Every value is kept in a {@code long}: a whole number extended as its
 * sign asks, and a float as the {@code int} of its bits.
 */
public enum Scalar implements Type {
    BOOL(1, false),
    CHAR(1, true),
    UCHAR(1, false),
    SHORT(2, true),
    USHORT(2, false),
    INT(4, true),
    UINT(4, false),
    LONG(8, true),
    ULONG(8, false),
    FLOAT(4, true);

    private final int size;
    private final boolean signed;
    private final int spareBits;
    private final long mask;

    Scalar(int size, boolean signed) {
        this.size = size;
        this.signed = signed;
        spareBits = Long.SIZE - size * Byte.SIZE;
        mask = signed ? -1 : -1L >>> spareBits;
    }

    public static Scalar whole(int size, boolean signed) {
        return switch (size) {
            case 1 -> signed ? CHAR : UCHAR;
            case 2 -> signed ? SHORT : USHORT;
            case 4 -> signed ? INT : UINT;
            default -> signed ? LONG : ULONG;
        };
    }

    public static float real(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static long bits(float real) {
        return Float.floatToRawIntBits(real);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Scalar component() {
        return this;
    }

    public boolean signed() {
        return signed;
    }

    /** Drops the bits that do not fit. */
    public long wrap(long value) {
        return (value << spareBits >> spareBits) & mask;
    }

    /** C's integer promotion. */
    public Scalar promoted() {
        return size < Integer.BYTES ? INT : this;
    }

    /** C's usual arithmetic conversions: after promotion, the later of the two in the order above. */
    public Scalar commonWith(Scalar other) {
        return promoted().compareTo(other.promoted()) >= 0 ? promoted() : other.promoted();
    }

    /** Converts a value of this type. A float that is too large for an int or a long gives the nearest one. */
    public Formula conversionTo(Scalar to) {
        if (this == FLOAT) {
            return switch (to) {
                case FLOAT -> (a, b, c) -> a;
                case BOOL -> (a, b, c) -> real(a) != 0 ? 1 : 0;
                case INT -> (a, b, c) -> (int) real(a);
                case ULONG -> (a, b, c) -> real(a) >= 0x1p63f ? (long) (real(a) / 2) << 1 : (long) real(a);
                default -> (a, b, c) -> to.wrap((long) real(a));
            };
        }
        return switch (to) {
            // Halving keeps the lowest bit, so that the sum rounds as the whole number would.
            case FLOAT -> (a, b, c) -> bits(a < 0 && !signed ? 2 * (float) (a >>> 1 | (a & 1)) : (float) a);
            case BOOL -> (a, b, c) -> a != 0 ? 1 : 0;
            default -> (a, b, c) -> to.wrap(a);
        };
    }

    /** Whether every value of this type has the same bits in the other. */
    public boolean fitsIn(Scalar to) {
        return this == to
                || (this != FLOAT
                        && to != FLOAT
                        && to != BOOL
                        && (to.size == Long.BYTES || (to.size > size && (to.signed || !signed))));
    }

    /** Converts a number as a cast would. */
    public long bitsOf(Number number) {
        if (this == FLOAT) {
            return bits(number.floatValue());
        }
        return LONG.conversionTo(this).apply(number.longValue(), 0, 0);
    }

    /** A Float, a Long or, for a ulong that no long holds, a BigInteger. */
    public Number number(long bits) {
        if (this == FLOAT) {
            return real(bits);
        }
        if (this == ULONG && bits < 0) {
            return exact(bits);
        }
        return wrap(bits);
    }

    /** The value of a whole number. */
    public BigInteger exact(long bits) {
        return bits < 0 && !signed ? new BigInteger(Long.toUnsignedString(bits)) : BigInteger.valueOf(bits);
    }

    /** The whole number of this type that is nearest to any other. */
    public BigInteger nearest(BigInteger value) {
        long most = -1L >>> (spareBits + (signed ? 1 : 0));
        return value.min(exact(most)).max(exact(signed ? ~most : 0));
    }

    public String format(long value) {
        return switch (this) {
            case BOOL -> value != 0 ? "true" : "false";
            case FLOAT -> Float.toString(real(value));
            case ULONG -> Long.toUnsignedString(value);
            default -> Long.toString(value);
        };
    }

    @Override
    public String toString() {
        return Keywords.of(this);
    }
}
