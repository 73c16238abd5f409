package org.splitswap.runtime.device;

import java.nio.ByteBuffer;

/** A kernel argument. */
public sealed interface Argument {
    /** An {@code int}. */
    record Int(int value) implements Argument {}

    /** A {@code float}. */
    record Real(float value) implements Argument {}

    /** A pointer to global memory. */
    record Memory(Buffer buffer) implements Argument {}

    /** A value of any other type, as its bytes, which must not change afterwards. */
    record Bytes(ByteBuffer value) implements Argument {}

    /** A pointer to so many bytes of local memory. */
    record Local(long bytes) implements Argument {}
}
