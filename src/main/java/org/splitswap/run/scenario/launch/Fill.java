package org.splitswap.run.scenario.launch;

import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;

/**
 * How a buffer gets its first values. A vector's components and a struct's fields each count as a number.
 *
 * @param seed of a random fill; without one, the parameter's place in the signature
 * @param first the index of the first of the generated points, for {@link Kind#CITIES}
 */
public record Fill(Kind kind, OptionalInt seed, Spread spread, int first) {
    public static final Fill ZERO = new Fill(Kind.ZERO, OptionalInt.empty());
    public static final Fill INDEX = new Fill(Kind.INDEX, OptionalInt.empty());

    /** Whole numbers of two digits fit every type, and a cell on a slide. */
    private static final int RANDOM_BELOW = 100;

    /** The words for fills. */
    public enum Kind {
        ZERO,
        INDEX,
        RANDOM,
        /** Random longitudes and latitudes, in turn. */
        POINTS,
        /** The pipeline's generated points. */
        CITIES,
        /** The index that {@code polygons.cl} gets for the bundled map. */
        CELL_INDEX,
        /** And the one that {@code brute.cl} gets. */
        EDGE_LIST
    }

    public Fill(Kind kind, OptionalInt seed, Spread spread) {
        this(kind, seed, spread, 0);
    }

    public Fill(Kind kind, OptionalInt seed) {
        this(kind, seed, Spread.USUAL);
    }

    public static Fill cities(int first) {
        return new Fill(Kind.CITIES, OptionalInt.empty(), Spread.USUAL, first);
    }

    Cells cells(CellType type, int count, int position) {
        return switch (kind) {
            case ZERO -> Cells.zeros(type, count);
            case INDEX -> Cells.filled(type, count, index -> index);
            case RANDOM, POINTS -> spread.laidOut(random(type, count, new SplittableRandom(seed.orElse(position))));
            case CITIES -> PipelineData.cities(type, count, first);
            case CELL_INDEX -> PipelineData.index(type, count, KernelKind.POLYGONS);
            case EDGE_LIST -> PipelineData.index(type, count, KernelKind.POLYGONS_BRUTE);
        };
    }

    /** Without bounds, a float is from 0 up to 1. */
    private Cells random(CellType type, int count, SplittableRandom random) {
        return Cells.filled(type, count, index -> {
            Scalar part = type.parts().get(index % type.parts().size()).type();
            if (kind == Kind.POINTS) {
                int degrees = index % 2 == 0 ? 180 : 90;
                return spread.draw(random, part, -degrees, degrees);
            }
            if (spread.min().isPresent()) {
                return spread.draw(
                        random, part, spread.min().get(), spread.max().orElseThrow());
            }
            return switch (part) {
                case FLOAT -> Float.valueOf(random.nextFloat());
                case BOOL -> Integer.valueOf(random.nextInt(2));
                default -> Integer.valueOf(random.nextInt(RANDOM_BELOW));
            };
        });
    }
}
