package org.splitswap.run.scenario.launch;

import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;

/**
 * How a buffer gets its first values. A vector's components and a struct's fields each count as a number.
 *
 * @param seed of a random fill; without one, the parameter's place in the signature
 */
public record Fill(Kind kind, OptionalInt seed) {
    public static final Fill ZERO = new Fill(Kind.ZERO, OptionalInt.empty());
    public static final Fill INDEX = new Fill(Kind.INDEX, OptionalInt.empty());

    /** Whole numbers of two digits fit every type, and a cell on a slide. */
    private static final int RANDOM_BELOW = 100;

    /** The words for fills. */
    public enum Kind {
        ZERO,
        INDEX,
        RANDOM
    }

    Cells cells(CellType type, int count, int position) {
        return switch (kind) {
            case ZERO -> Cells.zeros(type, count);
            case INDEX -> Cells.filled(type, count, index -> index);
            case RANDOM -> random(type, count, new SplittableRandom(seed.orElse(position)));
        };
    }

    /** A float is from 0 up to 1. */
    private static Cells random(CellType type, int count, SplittableRandom random) {
        return Cells.filled(type, count, index -> switch (type.parts()
                .get(index % type.parts().size())
                .type()) {
            case FLOAT -> Float.valueOf(random.nextFloat());
            case BOOL -> Integer.valueOf(random.nextInt(2));
            default -> Integer.valueOf(random.nextInt(RANDOM_BELOW));
        });
    }
}
