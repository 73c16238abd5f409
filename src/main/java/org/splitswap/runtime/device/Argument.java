package org.splitswap.runtime.device;

/** A kernel argument. */
public sealed interface Argument {
    /** An {@code int}. */
    record Int(int value) implements Argument {}

    /** A {@code float}. */
    record Real(float value) implements Argument {}

    /** A pointer to global memory. */
    record Memory(Buffer buffer) implements Argument {}
}
