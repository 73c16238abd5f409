package org.splitswap.runtime.memory.buddy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.Stretch;

/** A buddy pool at one instant. {@link #apply} copies one path of the tree and shares the rest. */
public final class BuddyState implements PoolView {
    private final Roots roots;
    private final Node top;
    private final long movedBytes;

    private BuddyState(Roots roots, Node top, long movedBytes) {
        this.roots = roots;
        this.top = top;
        this.movedBytes = movedBytes;
    }

    public static BuddyState empty(PoolLayout layout) {
        Roots roots = new Roots(layout);
        return new BuddyState(roots, Node.empty(roots, roots.cover()), 0);
    }

    /** The pool that has just these blocks. */
    public static BuddyState of(PoolLayout layout, List<Block> inUse, List<Extent> free) {
        BuddyState state = empty(layout);
        for (Extent extent :
                Stream.concat(inUse.stream().map(Block::extent), free.stream()).toList()) {
            for (Extent around = state.subtreeAt(extent).extent();
                    around.size() > extent.size();
                    around = around.halfAt(extent.offset())) {
                state = state.apply(
                        new BuddyEvent.Split(around, "", extent.size(), BuddyEvent.SplitReason.MAKING_ROOM));
            }
        }
        for (Block block : inUse) {
            state = state.apply(new PoolEvent.Allocate(block, 0));
        }
        return state;
    }

    @Override
    public BuddyState apply(PoolEvent event) {
        if (event instanceof BuddyEvent.Split split) {
            Node half = new Node.Free(split.extent().size() / 2);
            return with(split.extent(), new Node.Pair(half, half));
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            return with(allocate.block().extent(), new Node.Taken(allocate.block()));
        }
        if (event instanceof PoolEvent.Free free) {
            return with(free.block().extent(), new Node.Free(free.block().size()));
        }
        if (event instanceof BuddyEvent.Merge merge) {
            return with(merge.extent(), new Node.Free(merge.extent().size()));
        }
        if (event instanceof PoolEvent.Resize resize) {
            Node node = new Node.Taken(resize.block());
            for (long half = resize.block().size(); half < resize.before().size(); half *= 2) {
                node = new Node.Pair(node, new Node.Free(half));
            }
            return with(resize.before().extent(), node);
        }
        if (event instanceof PoolEvent.Moved moved) {
            Node after = with(moved.from(), new Node.Free(moved.from().size()))
                    .with(moved.extent(), new Node.Taken(moved.block()))
                    .top;
            return new BuddyState(roots, after, movedBytes + moved.block().requested());
        }
        return this;
    }

    @Override
    public PoolLayout layout() {
        return roots.layout();
    }

    public Roots roots() {
        return roots;
    }

    @Override
    public long blockSizeFor(long requested) {
        return roots.blockSizeFor(requested);
    }

    @Override
    public List<Extent> segments() {
        List<Extent> all = new ArrayList<>();
        for (long at = 0; at < layout().size(); at = roots.at(at).end()) {
            all.add(roots.at(at));
        }
        return all;
    }

    @Override
    public Extent segmentAt(long offset) {
        return roots.at(offset);
    }

    @Override
    public List<Patch> patches(Extent range, long grain) {
        return tree().patches(range, grain, layout().size());
    }

    @Override
    public long freeBytes() {
        return top.freeBytes;
    }

    @Override
    public long allocatedBytes() {
        return layout().size() - freeBytes();
    }

    @Override
    public long largestFree() {
        return Long.highestOneBit(top.freeSizes);
    }

    /** The most free bytes that lie side by side. They need not be one block. */
    public Stretch longestFreeStretch() {
        return top.stretches(roots.cover().size()).longest();
    }

    @Override
    public long requestedBytes() {
        return top.requestedBytes;
    }

    /** {@code 1 − largest free / best}, where best is the largest block that the free bytes could form. */
    @Override
    public double fragmentation() {
        return bestFree() == 0 ? 0 : 1 - (double) largestFree() / bestFree();
    }

    /** The largest block that the free bytes could form, if they lay together. */
    public long bestFree() {
        return Math.min(Long.highestOneBit(freeBytes()), layout().maxBlock());
    }

    int reservedBlocks() {
        return top.reservedBlocks;
    }

    /** False where it is plain, with no dry run, that defragmenting cannot enlarge the largest free block. */
    boolean mayGain() {
        return Math.min(bestFree(), Long.highestOneBit(top.looseBytes)) > largestFree();
    }

    @Override
    public long movedBytes() {
        return movedBytes;
    }

    /** The whole tree. */
    public Subtree tree() {
        return new Subtree(roots.cover(), top);
    }

    /** The subtree at an extent, or the undivided one that holds it. */
    public Subtree subtreeAt(Extent extent) {
        Node node = top;
        long size = roots.cover().size();
        while (size > extent.size() && node instanceof Node.Pair pair) {
            size /= 2;
            node = (extent.offset() & size) == 0 ? pair.lower : pair.upper;
        }
        return new Subtree(new Extent(extent.offset() & -size, size), node);
    }

    @Override
    public List<Block> blocks() {
        return tree().blocks();
    }

    @Override
    public List<Extent> holes() {
        return tree().free(-1, Integer.MAX_VALUE);
    }

    /** The head of the free list for one block size, lowest address first. */
    public List<Extent> freeList(long size, int most) {
        return tree().free(size, most);
    }

    /** The smallest free block of at least {@code blockSize}, and of those the lowest. */
    public Optional<Extent> bestFit(long blockSize) {
        long size = Long.lowestOneBit(top.freeSizes & -blockSize);
        if (size == 0) {
            return Optional.empty();
        }
        long offset = 0;
        long half = roots.cover().size() / 2;
        for (Node node = top; node instanceof Node.Pair pair; half /= 2) {
            boolean inLower = (pair.lower.freeSizes & size) != 0;
            offset += inLower ? 0 : half;
            node = inLower ? pair.lower : pair.upper;
        }
        return Optional.of(new Extent(offset, size));
    }

    private BuddyState with(Extent extent, Node replacement) {
        return new BuddyState(roots, replace(top, roots.cover().size(), extent, replacement), movedBytes);
    }

    private static Node replace(Node node, long size, Extent extent, Node replacement) {
        if (size == extent.size()) {
            return replacement;
        }
        if (!(node instanceof Node.Pair pair)) {
            throw new IllegalArgumentException(extent + " lies inside an undivided block");
        }
        long half = size / 2;
        return (extent.offset() & half) == 0
                ? new Node.Pair(replace(pair.lower, half, extent, replacement), pair.upper)
                : new Node.Pair(pair.lower, replace(pair.upper, half, extent, replacement));
    }
}
