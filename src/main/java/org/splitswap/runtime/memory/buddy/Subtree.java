package org.splitswap.runtime.memory.buddy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolView;

/** A place in the buddy tree, for those who draw or inspect it. */
public final class Subtree {
    private final Extent extent;
    private final Node node;

    Subtree(Extent extent, Node node) {
        this.extent = extent;
        this.node = node;
    }

    public Extent extent() {
        return extent;
    }

    /** Whether this is one whole free block. */
    public boolean isFree() {
        return node instanceof Node.Free;
    }

    /** The allocation, if this is one whole block in use. */
    public Optional<Block> block() {
        return node instanceof Node.Taken taken ? Optional.of(taken.block) : Optional.empty();
    }

    /** The lower and the upper half, or nothing if this is not divided. */
    public List<Subtree> halves() {
        return node instanceof Node.Pair pair
                ? List.of(new Subtree(extent.lower(), pair.lower), new Subtree(extent.upper(), pair.upper))
                : List.of();
    }

    public long freeBytes() {
        return node.freeBytes;
    }

    Survey survey() {
        return Survey.of(node, extent.size());
    }

    /** The blocks in use here, by address. */
    public List<Block> blocks() {
        List<Block> found = new ArrayList<>();
        visit(
                subtree -> subtree.node.requestedBytes > 0,
                subtree -> subtree.block().ifPresent(found::add));
        return found;
    }

    /** See {@link PoolView#patches}. */
    List<Patch> patches(Extent range, long grain, long poolSize) {
        if (extent.end() <= range.offset() || extent.offset() >= Math.min(range.end(), poolSize)) {
            return List.of();
        }
        if (node instanceof Node.Pair && extent.size() > grain) {
            List<Patch> found = new ArrayList<>();
            halves().forEach(half -> found.addAll(half.patches(range, grain, poolSize)));
            return found;
        }
        return List.of(new Patch(
                new Extent(extent.offset(), Math.min(extent.size(), poolSize - extent.offset())),
                block(),
                node.freeBytes,
                node instanceof Node.Pair ? 2 : 1));
    }

    /** The first {@code most} free blocks here whose size is a bit of {@code sizes}, by address. */
    List<Extent> free(long sizes, int most) {
        List<Extent> found = new ArrayList<>();
        visit(
                subtree -> found.size() < most && (subtree.node.freeSizes & sizes) != 0,
                subtree -> found.add(subtree.extent));
        return found;
    }

    /** The pairs here of which one half is a free block of this size, and the other has nothing reserved in it. */
    Stream<Subtree> halfFreePairs(long halfSize) {
        if ((survey().mergeableSizes() & halfSize) == 0) {
            return Stream.empty();
        }
        return extent.size() == 2 * halfSize
                ? Stream.of(this)
                : halves().stream().flatMap(half -> half.halfFreePairs(halfSize));
    }

    /** Visits undivided subtrees by address, passing over every subtree that is not worth entering. */
    private void visit(Predicate<Subtree> worthEntering, Consumer<Subtree> visitor) {
        if (!worthEntering.test(this)) {
            return;
        }
        if (node instanceof Node.Pair) {
            halves().forEach(half -> half.visit(worthEntering, visitor));
        } else {
            visitor.accept(this);
        }
    }
}
