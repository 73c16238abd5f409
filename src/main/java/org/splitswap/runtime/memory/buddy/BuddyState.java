package org.splitswap.runtime.memory.buddy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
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
    private final FreeLists lists;
    private final long movedBytes;

    private BuddyState(Roots roots, Node top, FreeLists lists, long movedBytes) {
        this.roots = roots;
        this.top = top;
        this.lists = lists;
        this.movedBytes = movedBytes;
    }

    public static BuddyState empty(PoolLayout layout) {
        Roots roots = new Roots(layout);
        return new BuddyState(roots, Node.empty(roots, roots.cover()), FreeLists.of(layout, roots.all()), 0);
    }

    /** The pool that has just these blocks. Under {@code lifo} or {@code fifo}, the free ones are in the order of their lists. */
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
        if (state.lists.isByAddress()) {
            return state;
        }
        List<Extent> holes = state.holes();
        if (holes.size() != free.size() || !Set.copyOf(free).containsAll(holes)) {
            throw new IllegalArgumentException("the free lists do not have just the free blocks");
        }
        return new BuddyState(state.roots, state.top, FreeLists.of(layout, free), 0);
    }

    @Override
    public BuddyState apply(PoolEvent event) {
        if (event instanceof BuddyEvent.Split split) {
            Extent whole = split.extent();
            Node half = new Node.Free(whole.size() / 2);
            return with(
                    whole,
                    new Node.Pair(half, half),
                    List.of(whole),
                    List.of(keptHalf(whole), keptHalf(whole).buddy()));
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            return with(allocate.extent(), new Node.Taken(allocate.block()), List.of(allocate.extent()), List.of());
        }
        if (event instanceof PoolEvent.Free free) {
            return withFree(free.extent(), List.of());
        }
        if (event instanceof BuddyEvent.Merge merge) {
            return withFree(
                    merge.extent(),
                    List.of(merge.extent().lower(), merge.extent().upper()));
        }
        if (event instanceof PoolEvent.Resize resize) {
            Node node = new Node.Taken(resize.block());
            List<Extent> spare = new ArrayList<>();
            for (long half = resize.block().size(); half < resize.before().size(); half *= 2) {
                node = new Node.Pair(node, new Node.Free(half));
                spare.add(new Extent(resize.before().offset() + half, half));
            }
            return with(resize.before().extent(), node, List.of(), spare);
        }
        if (event instanceof PoolEvent.Moved moved) {
            BuddyState after = withFree(moved.from(), List.of()).apply(new PoolEvent.Allocate(moved.block(), 0));
            return new BuddyState(
                    roots, after.top, after.lists, movedBytes + moved.block().requested());
        }
        return this;
    }

    /** The half with which a request goes on, once a block is split for it. */
    public Extent keptHalf(Extent whole) {
        return layout().conventions().keep() == Conventions.Half.LOWER ? whole.lower() : whole.upper();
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
        return roots.all();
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
    public long largestFree() {
        return Long.highestOneBit(top.freeSizes);
    }

    /** The most free bytes that lie side by side. They need not be one block. */
    public Stretch longestFreeStretch() {
        return tree().survey().longestFree();
    }

    @Override
    public long requestedBytes() {
        return top.requestedBytes;
    }

    /** The share recoverable by compaction: {@code 1 − largest free / best}, where best is the largest block that the free bytes could form. */
    @Override
    public double fragmentation() {
        return bestFree() == 0 ? 0 : 1 - (double) largestFree() / bestFree();
    }

    /** The largest block that the free bytes could form, if they lay together. */
    public long bestFree() {
        return Math.min(Long.highestOneBit(freeBytes()), layout().maxBlock());
    }

    int reservedBlocks() {
        return tree().survey().reservedBlocks();
    }

    /** False where it is plain, with no dry run, that defragmenting cannot enlarge the largest free block. */
    boolean mayGain() {
        return Math.min(bestFree(), Long.highestOneBit(tree().survey().looseBytes())) > largestFree();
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

    /** The first blocks of the free list for one block size. */
    public List<Extent> freeList(long size, int most) {
        return lists.isByAddress() ? tree().free(size, most) : lists.head(size, most);
    }

    /** How many blocks of one size are free, which is a column of Linux's {@code /proc/buddyinfo}. */
    public int freeCount(long size) {
        return lists.length(size);
    }

    /** The smallest free block of at least {@code blockSize}, and of those the head of the list. */
    public Optional<Extent> bestFit(long blockSize) {
        long size = Long.lowestOneBit(top.freeSizes & -blockSize);
        if (size == 0) {
            return Optional.empty();
        }
        if (!lists.isByAddress()) {
            return Optional.of(lists.head(size, 1).get(0));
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

    private BuddyState withFree(Extent extent, List<Extent> leaving) {
        return with(extent, new Node.Free(extent.size()), leaving, List.of(extent));
    }

    /** With another node in the tree, as some blocks leave the free lists and others join them. */
    private BuddyState with(Extent extent, Node replacement, List<Extent> leaving, List<Extent> joining) {
        return new BuddyState(
                roots,
                replace(top, roots.cover().size(), extent, replacement),
                lists.changed(leaving, joining),
                movedBytes);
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
