package org.splitswap.run.scenario.launch;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.simt.Cells;

/**
 * The numbers that a random fill draws from, and how it lays them out.
 *
 * @param min given together with {@code max}
 * @param step what lies between one number and the next; without one, a float may be anything and a whole number steps by 1
 * @param transposed the numbers are drawn as rows of so many, and stored column by column; 1 leaves them as they are drawn
 */
public record Spread(Optional<Number> min, Optional<Number> max, Optional<Number> step, int transposed) {
    public static final Spread USUAL = new Spread(Optional.empty(), Optional.empty(), Optional.empty(), 1);

    /** The same number everywhere. */
    public static Spread only(Number number) {
        return new Spread(Optional.of(number), Optional.of(number), Optional.empty(), 1);
    }

    /** The number that is everywhere, if there is just one. */
    public Optional<Number> constant() {
        return min.filter(least -> equals(only(least)));
    }

    /** One number, from the lowest to the highest. */
    Number draw(SplittableRandom random, Scalar type, Number lowest, Number highest) {
        if (lowest.equals(highest)) {
            return lowest;
        }
        double least = lowest.doubleValue();
        double width = highest.doubleValue() - least;
        if (type == Scalar.FLOAT && step.isEmpty()) {
            return Float.valueOf((float) (least + width * random.nextFloat()));
        }
        double apart = step.map(Number::doubleValue).orElse(1.0);
        // A step such as 0.1 is a little off as a float, and must still reach the maximum.
        double value = least + apart * Math.floor(random.nextDouble() * (Math.floor(width / apart * (1 + 1e-7)) + 1));
        return type == Scalar.FLOAT ? (Number) Float.valueOf((float) value) : (Number) Long.valueOf((long) value);
    }

    Cells laidOut(Cells drawn) {
        List<Number> numbers = drawn.numbers();
        int rows = numbers.size() / transposed;
        return transposed == 1
                ? drawn
                : Cells.filled(
                        drawn.type(), drawn.count(), index -> numbers.get(index % rows * transposed + index / rows));
    }
}
