package org.splitswap.runtime.memory.slab;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.buddy.Subtree;

/** A slab allocator at one instant: its caches, their slabs, and the buddy pool below. {@link #apply} refuses an event that does not suit it. */
public final class SlabState implements PoolView {
    /** To the buddy pool, a slab is a block like any other. */
    private static final Handle OF_A_SLAB = new Handle(-1);

    private final PoolLayout layout;
    private final BuddyState pages;

    /** By address. Each weighs its free bytes. */
    private final LongMap<Slab> slabs;

    /** By object size, for the classes that have ever had a slab. */
    private final LongMap<SlabCache> caches;

    private final long requestedBytes;

    private SlabState(
            PoolLayout layout, BuddyState pages, LongMap<Slab> slabs, LongMap<SlabCache> caches, long requestedBytes) {
        this.layout = layout;
        this.pages = pages;
        this.slabs = slabs;
        this.caches = caches;
        this.requestedBytes = requestedBytes;
    }

    public static SlabState empty(PoolLayout layout) {
        return new SlabState(layout, BuddyState.empty(ofPages(layout)), LongMap.empty(), LongMap.empty(), 0);
    }

    /** The allocator that has just these slabs, blocks and free blocks of pages. */
    public static SlabState of(
            PoolLayout layout, List<SlabEvent.Grow> grown, List<Block> blocks, List<Extent> freePages) {
        SlabClasses classes = new SlabClasses(layout.minBlock());
        List<Extent> undivided = Stream.of(
                        freePages.stream(),
                        grown.stream().map(SlabEvent.Grow::extent),
                        blocks.stream().map(Block::extent).filter(extent -> !classes.isObject(extent.size())))
                .flatMap(extents -> extents)
                .toList();
        SlabState state = new SlabState(
                layout, BuddyState.of(ofPages(layout), List.of(), undivided), LongMap.empty(), LongMap.empty(), 0);
        for (SlabEvent.Grow grow : grown) {
            state = state.apply(grow);
        }
        for (Block block : blocks) {
            state = state.apply(new PoolEvent.Allocate(block, 0));
        }
        return state;
    }

    /** The buddy pool is asked for blocks that are rounded already, so it has no conventions of its own. */
    static PoolLayout ofPages(PoolLayout layout) {
        return new PoolLayout(layout.size(), layout.minBlock(), layout.maxBlock());
    }

    @Override
    public SlabState apply(PoolEvent event) {
        if (event instanceof PoolEvent.OnBlock change) {
            return classes().isObject(change.block().size()) ? ofObject(change) : ofLargeBlock(change);
        }
        if (event instanceof SlabEvent.Lookup lookup) {
            require(
                    isClass(lookup.objectSize())
                            && lookup.slab().equals(cache(lookup.objectSize()).next()),
                    lookup);
        } else if (event instanceof SlabEvent.Grow grow) {
            require(
                    isClass(grow.objectSize()) && grow.extent().size() == layout.minBlock() && isFree(grow.extent()),
                    grow);
            Slab slab = Slab.empty(grow.extent(), grow.objectSize());
            return with(
                    pages.apply(new PoolEvent.Allocate(blockOf(grow.extent()), 0)),
                    slab,
                    cache(slab.objectSize()).with(slab),
                    0);
        } else if (event instanceof SlabEvent.Reap reap) {
            Slab slab = requireSlab(reap.extent());
            require(
                    slab.page().equals(reap.extent()) && slab.objectSize() == reap.objectSize() && slab.inUse() == 0,
                    reap);
            return new SlabState(
                    layout,
                    pages.apply(new PoolEvent.Free(blockOf(slab.page()), false)),
                    slabs.without(slab.page().offset()),
                    caches.with(slab.objectSize(), cache(slab.objectSize()).without(slab)),
                    requestedBytes);
        } else if (event instanceof BuddyEvent.Split split) {
            require(isFree(split.extent()) && split.extent().size() > layout.minBlock(), split);
        } else if (event instanceof BuddyEvent.Merge merge) {
            require(
                    pages.roots().isBlock(merge.extent())
                            && isFree(merge.extent().lower())
                            && isFree(merge.extent().upper()),
                    merge);
        }
        return event instanceof BuddyEvent
                ? new SlabState(layout, pages.apply(event), slabs, caches, requestedBytes)
                : this;
    }

    private SlabState ofObject(PoolEvent.OnBlock change) {
        Slab before = requireSlab(change.extent());
        Slab after = change instanceof PoolEvent.Free
                ? before.without(change.block())
                : (change instanceof PoolEvent.Resize resize ? before.without(resize.before()) : before)
                        .with(change.block());
        return with(pages, after, cache(after.objectSize()).replacing(before, after), moreRequested(change));
    }

    private SlabState ofLargeBlock(PoolEvent.OnBlock change) {
        Block old = change instanceof PoolEvent.Resize resize ? resize.before() : change.block();
        require(
                change instanceof PoolEvent.Allocate
                        ? isFree(old.extent())
                        : slabAt(old.offset()).isEmpty()
                                && pages.subtreeAt(old.extent()).block().equals(Optional.of(old)),
                change);
        require(
                !(change instanceof PoolEvent.Moved)
                        && change.block().offset() == old.offset()
                        && change.block().size() <= old.size()
                        && Long.bitCount(change.block().size()) == 1
                        && change.block().size() >= layout.minBlock(),
                change);
        return new SlabState(layout, pages.apply(change), slabs, caches, requestedBytes + moreRequested(change));
    }

    private static long moreRequested(PoolEvent.OnBlock change) {
        long requested = change.block().requested();
        return change instanceof PoolEvent.Free
                ? -requested
                : change instanceof PoolEvent.Resize resize
                        ? requested - resize.before().requested()
                        : requested;
    }

    /** The buddy pool, in which each slab is a block with no name. */
    public BuddyState pages() {
        return pages;
    }

    public SlabClasses classes() {
        return new SlabClasses(layout.minBlock());
    }

    public SlabCache cache(long objectSize) {
        return caches.get(objectSize).orElseGet(() -> SlabCache.of(objectSize));
    }

    /** Those that have a slab, smallest first. */
    public List<SlabCache> caches() {
        return caches.values().stream().filter(cache -> cache.slabs() > 0).toList();
    }

    /** By address. */
    public List<Slab> slabs() {
        return slabs.values();
    }

    public Optional<Slab> slabAt(long address) {
        return slabs.get(address & -layout.minBlock());
    }

    /** The free bytes that only the caches can hand out, or nobody. */
    public long freeInSlabs() {
        return slabs.weightBelow(layout.size());
    }

    /** The slabs that would be given back, in that order. */
    public List<Slab> emptySlabs() {
        return caches.values().stream()
                .flatMap(cache -> cache.empty().values().stream())
                .map(this::requireSlab)
                .toList();
    }

    /** The buddy pool as it would be with every empty slab given back. */
    BuddyState pagesAfterReaping() {
        BuddyState after = pages;
        for (Slab slab : emptySlabs()) {
            after = after.apply(new PoolEvent.Free(blockOf(slab.page()), false));
            for (Extent free = slab.page();
                    after.roots().isBlock(free.parent())
                            && after.subtreeAt(free.buddy()).isFree();
                    free = free.parent()) {
                after = after.apply(new BuddyEvent.Merge(free.parent()));
            }
        }
        return after;
    }

    @Override
    public PoolLayout layout() {
        return layout;
    }

    @Override
    public long blockSizeFor(long requested) {
        return classes().sizeFor(layout.needs(requested));
    }

    @Override
    public List<Extent> segments() {
        return pages.segments();
    }

    @Override
    public Extent segmentAt(long offset) {
        return pages.segmentAt(offset);
    }

    @Override
    public List<Block> blocks() {
        return pages.blocks().stream()
                .flatMap(block ->
                        slabAt(block.offset()).map(slab -> slab.objects().blocks()).orElse(List.of(block)).stream())
                .toList();
    }

    @Override
    public List<Extent> holes() {
        return patches(new Extent(0, layout.size()), 1).stream()
                .filter(Patch::isOneHole)
                .map(Patch::extent)
                .toList();
    }

    @Override
    public List<Patch> patches(Extent range, long grain) {
        List<Patch> found = new ArrayList<>();
        for (Patch patch : pages.patches(range, grain)) {
            Extent extent = patch.extent();
            Optional<Slab> slab = patch.block().flatMap(block -> slabAt(block.offset()));
            if (slab.isPresent() && extent.size() > grain) {
                found.addAll(slab.get().patches(range, grain));
            } else if (slab.isPresent() || patch.pieces() > 1) {
                long inSlabs = slabs.weightBelow(extent.end()) - slabs.weightBelow(extent.offset());
                found.add(new Patch(extent, Optional.empty(), patch.freeBytes() + inSlabs, 2));
            } else {
                found.add(patch);
            }
        }
        return found;
    }

    @Override
    public long freeBytes() {
        return pages.freeBytes() + freeInSlabs();
    }

    @Override
    public long requestedBytes() {
        return requestedBytes;
    }

    @Override
    public long largestFree() {
        long largest = pages.largestFree();
        if (largest > 0) {
            return largest;
        }
        for (SlabCache cache : caches()) {
            long object = cache.next().isPresent() ? cache.objectSize() : 0;
            largest = Math.max(largest, Math.max(object, classes().leftOver(cache.objectSize())));
        }
        return largest;
    }

    private SlabState with(BuddyState newPages, Slab slab, SlabCache cache, long moreRequested) {
        return new SlabState(
                layout,
                newPages,
                slabs.with(slab.page().offset(), slab, slab.freeBytes()),
                caches.with(cache.objectSize(), cache),
                requestedBytes + moreRequested);
    }

    private static Block blockOf(Extent page) {
        return new Block(OF_A_SLAB, "", page, page.size(), false);
    }

    private boolean isClass(long size) {
        return classes().isObject(size) && classes().sizeFor(size) == size;
    }

    private boolean isFree(Extent extent) {
        Subtree found = pages.subtreeAt(extent);
        return found.isFree() && found.extent().equals(extent);
    }

    private Slab requireSlab(Extent extent) {
        return slabAt(extent.offset()).orElseThrow(() -> new IllegalArgumentException(extent + " is in no slab"));
    }

    private static void require(boolean suits, PoolEvent event) {
        if (!suits) {
            throw new IllegalArgumentException(event + " does not suit the pool");
        }
    }
}
