package org.splitswap.run.scenario.launch;

import java.util.List;

/** What a scenario gives a parameter. It has no type: that comes from the signature. A number is a Long, a BigInteger or a Float. */
public sealed interface ArgumentSpec {
    /** One number. A vector gets it in every component. */
    record Single(Number number) implements ArgumentSpec {}

    /**
     * The values of a buffer, a vector or a struct.
     *
     * @param perRow how many are written in one pair of brackets; 1 for a plain list
     */
    record Listed(List<Number> numbers, int perRow) implements ArgumentSpec {
        public Listed {
            numbers = List.copyOf(numbers);
        }
    }

    /** So many elements of a buffer, or of local memory. */
    record Counted(int count, Fill fill) implements ArgumentSpec {}
}
