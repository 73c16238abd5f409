package org.splitswap.runtime.memory.fit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.Extent;

/**
 * Holes in some order, as a persistent AVL tree. Each node knows how many holes lie below it and the largest of them, so
 * "the first that fits" and "how many came before it" both take logarithmic time.
 */
final class HoleTree {
    /**
     * A hole, and what gives it its place in the free list.
     *
     * @param sortedSize its size when the list was last sorted
     * @param stamp of two holes that the order does not otherwise tell apart, the one with the lower stamp comes first
     */
    record Listed(Extent extent, long sortedSize, long stamp) {
        long offset() {
            return extent.offset();
        }

        long size() {
            return extent.size();
        }
    }

    private static final class Branch {
        final @Nullable Branch earlier;
        final Listed hole;
        final @Nullable Branch later;
        final int height;
        final int count;
        final long largest;

        final boolean anyUnsorted;

        Branch(@Nullable Branch earlier, Listed hole, @Nullable Branch later) {
            this.earlier = earlier;
            this.hole = hole;
            this.later = later;
            height = 1 + Math.max(height(earlier), height(later));
            count = 1 + count(earlier) + count(later);
            largest = Math.max(hole.size(), Math.max(largest(earlier), largest(later)));

            anyUnsorted = hole.sortedSize() != hole.size()
                    || (earlier != null && earlier.anyUnsorted)
                    || (later != null && later.anyUnsorted);
        }
    }

    private final Comparator<Listed> order;
    private final @Nullable Branch top;

    HoleTree(Comparator<Listed> order) {
        this(order, null);
    }

    private HoleTree(Comparator<Listed> order, @Nullable Branch top) {
        this.order = order;
        this.top = top;
    }

    int size() {
        return count(top);
    }

    HoleTree with(Listed hole) {
        return new HoleTree(order, put(top, hole, hole));
    }

    /** With one hole in the place of another. The order must allow that. */
    HoleTree replacing(Listed old, Listed hole) {
        return new HoleTree(order, put(top, old, hole));
    }

    HoleTree without(Listed hole) {
        return new HoleTree(order, without(requireNonNull(top), hole));
    }

    Listed get(int index) {
        return get(requireNonNull(top), Objects.checkIndex(index, size()));
    }

    int indexOf(Listed hole) {
        return countWhile(other -> order.compare(other, hole) < 0);
    }

    /** How many holes pass a test that is true up to some place in the order, and false from there on. */
    int countWhile(Predicate<Listed> test) {
        int count = 0;
        for (Branch branch = top; branch != null; ) {
            boolean passes = test.test(branch.hole);
            count += passes ? count(branch.earlier) + 1 : 0;
            branch = passes ? branch.later : branch.earlier;
        }
        return count;
    }

    /** The first place from {@code from} on whose hole has at least so many bytes, or -1. */
    int firstWith(long bytes, int from) {
        return firstWith(top, 0, bytes, from);
    }

    /** The holes whose size has changed since they were sorted, in order. */
    List<Listed> unsorted() {
        List<Listed> found = new ArrayList<>();
        collectUnsorted(top, found);
        return found;
    }

    private static Listed get(Branch branch, int index) {
        int own = count(branch.earlier);
        if (index == own) {
            return branch.hole;
        }
        return index < own
                ? get(requireNonNull(branch.earlier), index)
                : get(requireNonNull(branch.later), index - own - 1);
    }

    private static int firstWith(@Nullable Branch branch, int before, long bytes, int from) {
        if (branch == null || branch.largest < bytes || before + branch.count <= from) {
            return -1;
        }
        int found = firstWith(branch.earlier, before, bytes, from);
        if (found >= 0) {
            return found;
        }
        int own = before + count(branch.earlier);
        return own >= from && branch.hole.size() >= bytes ? own : firstWith(branch.later, own + 1, bytes, from);
    }

    private static void collectUnsorted(@Nullable Branch branch, List<Listed> found) {
        if (branch != null && branch.anyUnsorted) {
            collectUnsorted(branch.earlier, found);
            if (branch.hole.sortedSize() != branch.hole.size()) {
                found.add(branch.hole);
            }
            collectUnsorted(branch.later, found);
        }
    }

    private Branch put(@Nullable Branch branch, Listed place, Listed hole) {
        if (branch == null) {
            return new Branch(null, hole, null);
        }
        int side = order.compare(place, branch.hole);
        if (side == 0) {
            return new Branch(branch.earlier, hole, branch.later);
        }
        return side < 0
                ? balanced(put(branch.earlier, place, hole), branch.hole, branch.later)
                : balanced(branch.earlier, branch.hole, put(branch.later, place, hole));
    }

    private @Nullable Branch without(Branch branch, Listed hole) {
        int side = order.compare(hole, branch.hole);
        if (side != 0) {
            return side < 0
                    ? balanced(without(requireNonNull(branch.earlier), hole), branch.hole, branch.later)
                    : balanced(branch.earlier, branch.hole, without(requireNonNull(branch.later), hole));
        }
        if (branch.earlier == null || branch.later == null) {
            return branch.earlier == null ? branch.later : branch.earlier;
        }
        Listed next = get(branch.later, 0);
        return balanced(branch.earlier, next, without(branch.later, next));
    }

    /** A branch whose sides differ in height by at most one, from sides that differ by at most two. */
    private static Branch balanced(@Nullable Branch earlier, Listed hole, @Nullable Branch later) {
        if (earlier != null && earlier.height > height(later) + 1) {
            Branch inner = earlier.later;
            return inner == null || inner.height <= height(earlier.earlier)
                    ? new Branch(earlier.earlier, earlier.hole, new Branch(inner, hole, later))
                    : new Branch(
                            new Branch(earlier.earlier, earlier.hole, inner.earlier),
                            inner.hole,
                            new Branch(inner.later, hole, later));
        }
        if (later != null && later.height > height(earlier) + 1) {
            Branch inner = later.earlier;
            return inner == null || inner.height <= height(later.later)
                    ? new Branch(new Branch(earlier, hole, inner), later.hole, later.later)
                    : new Branch(
                            new Branch(earlier, hole, inner.earlier),
                            inner.hole,
                            new Branch(inner.later, later.hole, later.later));
        }
        return new Branch(earlier, hole, later);
    }

    private static int height(@Nullable Branch branch) {
        return branch == null ? 0 : branch.height;
    }

    private static int count(@Nullable Branch branch) {
        return branch == null ? 0 : branch.count;
    }

    private static long largest(@Nullable Branch branch) {
        return branch == null ? 0 : branch.largest;
    }
}
