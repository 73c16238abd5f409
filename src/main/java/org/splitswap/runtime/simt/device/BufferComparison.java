package org.splitswap.runtime.simt.device;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;

/**
 * Two sets of final buffers, compared number by number.
 *
 * @param rounded how many floats are not the same, but are within {@link #ULPS}
 * @param differing how many numbers are further apart than that
 */
public record BufferComparison(long compared, long rounded, long differing, Optional<Difference> first) {
    /** The most that OpenCL lets one of the common functions be off, in units of a float's last place: it is that of pow. */
    public static final int ULPS = 16;

    /**
     * A number that differs.
     *
     * @param cell such as {@code out[3]} or {@code boxes[2].x}
     */
    public record Difference(String cell, String expected, String found, boolean isFloat) {}

    /** Compares each buffer that was found with the expected one of its name, whose type it takes. */
    public static BufferComparison of(Map<String, Cells> expected, Map<String, Cells> found) {
        long compared = 0;
        long rounded = 0;
        long differing = 0;
        Optional<Difference> first = Optional.empty();
        for (Map.Entry<String, Cells> buffer : found.entrySet()) {
            Cells own = requireNonNull(expected.get(buffer.getKey()));
            List<Number> wanted = own.numbers();
            compared += wanted.size();
            if (own.bytes().equals(buffer.getValue().bytes())) {
                continue;
            }
            List<Number> seen =
                    Cells.copyOf(own.type(), buffer.getValue().bytes()).numbers();
            List<CellType.Part> parts = own.type().parts();
            for (int i = 0; i < wanted.size(); i++) {
                Number one = wanted.get(i);
                Number other = seen.get(i);
                if (one.equals(other)) {
                    continue;
                }
                CellType.Part part = parts.get(i % parts.size());
                boolean isFloat = part.type() == Scalar.FLOAT;
                if (isFloat && isNear(one.floatValue(), other.floatValue())) {
                    rounded++;
                } else if (differing++ == 0) {
                    first = Optional.of(new Difference(
                            buffer.getKey() + "[" + i / parts.size() + "]" + part.path(),
                            one.toString(),
                            other.toString(),
                            isFloat));
                }
            }
        }
        return new BufferComparison(compared, rounded, differing, first);
    }

    /** A device may also flush the smallest floats to 0. */
    private static boolean isNear(float one, float other) {
        return Float.isFinite(one)
                && Float.isFinite(other)
                && Math.abs(one - other)
                        <= Math.max(Float.MIN_NORMAL, ULPS * Math.ulp(Math.max(Math.abs(one), Math.abs(other))));
    }
}
