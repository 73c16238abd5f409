package org.splitswap.runtime.memory.buddy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Stretch;

/**
 * A pool at one instant. It is immutable: {@link #apply} copies one path of the tree and shares the rest, so a
 * checkpoint costs next to nothing.
 */
public final class PoolState {
    /** Above this, fragmentation is shown as a warning. Its first step up from 0 is already 50%. */
    public static final double FRAGMENTATION_WARNING = 0.25;

    private final PoolLayout layout;
    private final Node top;

    private final long movedBytes;

    private PoolState(PoolLayout layout, Node top, long movedBytes) {
        this.layout = layout;
        this.top = top;
        this.movedBytes = movedBytes;
    }

    public static PoolState empty(PoolLayout layout) {
        return new PoolState(layout, Node.empty(layout, layout.cover()), 0);
    }

    /** The pool that has just these blocks. */
    public static PoolState of(PoolLayout layout, List<Block> inUse, List<Extent> free) {
        PoolState state = empty(layout);
        for (Extent extent :
                Stream.concat(inUse.stream().map(Block::extent), free.stream()).toList()) {
            for (Extent around = state.subtreeAt(extent).extent();
                    around.size() > extent.size();
                    around = around.halfAt(extent.offset())) {
                state = state.apply(new PoolEvent.Split(around, "", extent.size(), PoolEvent.SplitReason.MAKING_ROOM));
            }
        }
        for (Block block : inUse) {
            state = state.apply(new PoolEvent.Allocate(block, 0));
        }
        return state;
    }

    /** The state after an event. Running and replaying both go through here. */
    public PoolState apply(PoolEvent event) {
        if (event instanceof PoolEvent.Split split) {
            Node half = new Node.Free(split.extent().size() / 2);
            return with(split.extent(), new Node.Pair(half, half));
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            return with(allocate.block().extent(), new Node.Taken(allocate.block()));
        }
        if (event instanceof PoolEvent.Free free) {
            return with(free.block().extent(), new Node.Free(free.block().size()));
        }
        if (event instanceof PoolEvent.Merge merge) {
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
            return new PoolState(layout, after, movedBytes + moved.block().requested());
        }
        return this;
    }

    public PoolLayout layout() {
        return layout;
    }

    public long freeBytes() {
        return top.freeBytes;
    }

    /** The bytes of all blocks in use, rounding included. */
    public long allocatedBytes() {
        return layout.size() - freeBytes();
    }

    public long largestFree() {
        return Long.highestOneBit(top.freeSizes);
    }

    /** The most free bytes that lie side by side. They need not be one block. */
    public Stretch longestFreeStretch() {
        return top.stretches(layout.cover().size()).longest();
    }

    /** The bytes that the blocks in use asked for. */
    public long requestedBytes() {
        return top.requestedBytes;
    }

    /** Bytes that lie in blocks but were not asked for. */
    public long roundingBytes() {
        return allocatedBytes() - requestedBytes();
    }

    /** {@code 1 − largest free / best}, where best is the largest block that the free bytes could form. */
    public double fragmentation() {
        return bestFree() == 0 ? 0 : 1 - (double) largestFree() / bestFree();
    }

    /** The largest block that the free bytes could form, if they lay together. */
    public long bestFree() {
        return Math.min(Long.highestOneBit(freeBytes()), layout.maxBlock());
    }

    int reservedBlocks() {
        return top.reservedBlocks;
    }

    /** False where it is plain, with no dry run, that defragmenting cannot enlarge the largest free block. */
    boolean mayGain() {
        return Math.min(bestFree(), Long.highestOneBit(top.looseBytes)) > largestFree();
    }

    /** The common {@code 1 − largest free / total free}. It calls an empty pool of four roots 75% fragmented, so nothing acts on it. */
    public double commonFragmentation() {
        return freeBytes() == 0 ? 0 : 1 - (double) largestFree() / freeBytes();
    }

    /** The bytes that defragmenting has copied so far. */
    public long movedBytes() {
        return movedBytes;
    }

    /** The whole tree. */
    public Subtree tree() {
        return new Subtree(layout.cover(), top);
    }

    /** The subtree at an extent, or the undivided one that holds it. */
    public Subtree subtreeAt(Extent extent) {
        Node node = top;
        long size = layout.cover().size();
        while (size > extent.size() && node instanceof Node.Pair pair) {
            size /= 2;
            node = (extent.offset() & size) == 0 ? pair.lower : pair.upper;
        }
        return new Subtree(new Extent(extent.offset() & -size, size), node);
    }

    /** The blocks in use, by address. */
    public List<Block> blocks() {
        return tree().blocks();
    }

    /** The free blocks, by address. */
    public List<Extent> freeBlocks() {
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
        long half = layout.cover().size() / 2;
        for (Node node = top; node instanceof Node.Pair pair; half /= 2) {
            boolean inLower = (pair.lower.freeSizes & size) != 0;
            offset += inLower ? 0 : half;
            node = inLower ? pair.lower : pair.upper;
        }
        return Optional.of(new Extent(offset, size));
    }

    private PoolState with(Extent extent, Node replacement) {
        return new PoolState(layout, replace(top, layout.cover().size(), extent, replacement), movedBytes);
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
