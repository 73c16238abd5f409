package org.splitswap.runtime.memory.fit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * The free memory that a fit starts with. An exam gives only the sizes of its holes, so the used memory between them gets
 * a size that draws well. That memory belongs to no block: it is never freed, and never moves.
 */
public final class GivenHoles {
    private GivenHoles() {}

    /** The size of a pool that has the given holes and nothing after them. */
    public static long poolSize(Conventions conventions, long deviceAlignment) {
        List<Extent> holes = spaced(conventions.holes(), usualGap(conventions), deviceAlignment);
        return holes.get(holes.size() - 1).end();
    }

    /** The holes of a new pool, by address: those that are given, or else its segments. */
    public static List<Extent> in(PoolLayout layout) {
        List<Long> sizes = layout.conventions().holes();
        if (sizes.isEmpty()) {
            return layout.evenSegments();
        }
        long spare = layout.size() - sizes.stream().mapToLong(Long::longValue).sum();
        long gap = Math.max(1, Math.min(usualGap(layout.conventions()), spare / Math.max(1, sizes.size() - 1)));
        List<Extent> holes = new ArrayList<>();
        for (Extent hole : spaced(sizes, gap, layout.deviceAlignment())) {
            if (hole.end() > layout.size()) {
                throw new BadInputException(
                        "a pool of %s is too small for its holes and the used memory between them; leave its size out"
                                .formatted(Sizes.format(layout.size())));
            }
            for (long at = hole.offset();
                    at < hole.end();
                    at = holes.get(holes.size() - 1).end()) {
                holes.add(new Extent(at, Math.min(hole.end(), PoolLayout.roundUp(at + 1, layout.maxBlock())) - at));
            }
        }
        return holes;
    }

    /** About a quarter of the mean hole, and as round a number as the holes are, so that addresses are easy to read. */
    private static long usualGap(Conventions conventions) {
        List<Long> sizes = conventions.holes();
        long unit = sizes.stream()
                .map(BigInteger::valueOf)
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue();
        long mean = sizes.stream().mapToLong(Long::longValue).sum() / sizes.size();
        return PoolLayout.roundUp(Math.max(1, mean / 4), unit);
    }

    private static List<Extent> spaced(List<Long> sizes, long gap, long deviceAlignment) {
        List<Extent> holes = new ArrayList<>();
        long at = 0;
        for (long size : sizes) {
            holes.add(new Extent(at, size));
            at = PoolLayout.roundUp(at + size + gap, deviceAlignment);
        }
        return holes;
    }
}
