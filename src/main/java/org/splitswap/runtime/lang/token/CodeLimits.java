package org.splitswap.runtime.lang.token;

import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;

/** The largest programs that are taken. The limits on depth keep every stage within a small Java stack. */
public final class CodeLimits {
    public static final int CHARACTERS = 256 * 1024;

    /** All the tokens that macros read and write. */
    public static final int MACRO_TOKENS = 500_000;

    /** Brackets, statements or macros inside each other. C itself asks for 127 levels of blocks and 63 of brackets. */
    public static final int NESTING = 128;

    /** Operations of one expression that each need the one before, as in a long sum. */
    public static final int OPERATIONS = 200;

    /** Pointers, arrays and structs inside one type. */
    public static final int TYPE_DEPTH = 16;

    /** The variables of one function or of the file itself, which are all shown at each step, and a struct's fields. */
    public static final int VARIABLES = 1_000;

    /** Of a name or a number. */
    public static final int WORD_CHARACTERS = 255;

    /** All of a running program's variables. An array of one handle for each of 100,000 frames takes 400K. */
    public static final int MEMORY_BYTES = 32 << 20;

    public static final int CALL_DEPTH = 1_000;

    private CodeLimits() {}

    public static CodeFault past(Place place, String what, int limit, String units) {
        return new CodeFault(place, "%s is past the limit of %s %s".formatted(what, Counts.format(limit), units));
    }

    public static CodeFault pastMemory(Place place, String what) {
        return new CodeFault(
                place,
                "%s is past the limit of %s for a program's variables".formatted(what, Sizes.format(MEMORY_BYTES)));
    }
}
