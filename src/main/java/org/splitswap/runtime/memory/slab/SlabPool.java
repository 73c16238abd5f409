package org.splitswap.runtime.memory.slab;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyPool;

/**
 * A slab allocator, as behind Linux's {@code kmalloc}.
 *
 * <p>Each size class has a <em>cache</em> of <em>slabs</em>. A slab is one page from a buddy pool, cut into <em>objects</em>
 * of that size, and is <em>full</em>, <em>partial</em> or <em>empty</em>. Large requests go straight to the buddy pool.
 *
 * <pre>
 *   cache of 1K     full |A|B|C|D|     partial |E| |F| |     empty | | | | |
 *                           |                     |                   |
 *   buddy pool      |     page      |     page      |     page      |     free      |
 * </pre>
 *
 * <p>Objects never split or merge, so most requests and frees change one slab and nothing else. An empty slab is kept for
 * the next request, until the buddy pool runs short.
 */
public final class SlabPool extends Allocator<SlabState> {
    private final BuddyPool pages;

    /** The buddy pool's handles of slabs and large blocks, by address. */
    private final Map<Long, Handle> taken = new HashMap<>();

    public SlabPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        super(SlabState.class, SlabState.empty(layout), listener);
        pages = new BuddyPool(SlabState.ofPages(layout), this::passOn);
    }

    /** Takes an object from its class's cache or, for a large request, a block of pages. */
    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        String name = request.name();
        long blockSize = view().blockSizeFor(request.bytes());
        emit(new PoolEvent.RoundUp(name, request.bytes(), blockSize));
        Optional<Extent> found =
                view().classes().isObject(blockSize) ? takeObject(name, blockSize) : takePages(name, blockSize);
        if (found.isEmpty()) {
            return refuse(name, explainNoFit(request.bytes()));
        }
        Block block = new Block(handle, name, found.get(), request.bytes(), request.reserved());
        emit(new PoolEvent.Allocate(block, 0));
        return handle;
    }

    /** The lowest free object of a partial slab, or else of an empty one, or else of a new one. */
    private Optional<Extent> takeObject(String name, long objectSize) {
        Optional<Extent> page = view().cache(objectSize).next();
        emit(new SlabEvent.Lookup(name, objectSize, page));
        if (page.isEmpty()) {
            page = takePages(name, view().classes().page());
            page.ifPresent(fresh -> emit(new SlabEvent.Grow(fresh, objectSize)));
        }
        return page.flatMap(extent -> view().slabAt(extent.offset())).map(Slab::firstFree);
    }

    /** Asks the buddy pool. If that has no such block, every empty slab goes back to it first. */
    private Optional<Extent> takePages(String name, long bytes) {
        if (!pages.wouldFit(bytes) && bytes <= view().layout().maxBlock()) {
            reap(false);
        }
        if (pages.wouldFit(bytes) && pages.allocate(name, bytes) instanceof Handle handle) {
            taken.put(pages.block(handle).offset(), handle);
            return Optional.of(pages.block(handle).extent());
        }
        return Optional.empty();
    }

    /** An object goes back to its slab, and a large block to the buddy pool. */
    @Override
    protected void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        if (!view().classes().isObject(block.size())) {
            freePages(block.extent());
        }
    }

    /** Gives the page of every empty slab back to the buddy pool, where it may merge. */
    private void reap(boolean byHand) {
        for (Slab slab : view().emptySlabs()) {
            emit(new SlabEvent.Reap(slab.page(), slab.objectSize(), byHand));
            freePages(slab.page());
        }
    }

    private void freePages(Extent extent) {
        pages.free(requireNonNull(taken.remove(extent.offset())));
    }

    /** As with {@code krealloc}, a block stays where it is while it is large enough. A large one gives up its spare pages. */
    @Override
    protected boolean resizeInPlace(Block block, long bytes) {
        long blockSize = view().blockSizeFor(bytes);
        if (blockSize > block.size()) {
            return false;
        }
        Extent kept = block.extent();
        if (!view().classes().isObject(block.size())) {
            Handle handle = requireNonNull(taken.get(block.offset()));
            pages.resize(handle, blockSize, Copier.NONE);
            kept = pages.block(handle).extent();
        }
        emit(new PoolEvent.Resize(new Block(block.handle(), block.name(), kept, bytes, false), block));
        return true;
    }

    @Override
    public boolean emptyCache() {
        if (view().emptySlabs().isEmpty()) {
            emit(new SlabEvent.NothingToReap());
        }
        reap(true);
        return true;
    }

    @Override
    public boolean wouldFit(long bytes) {
        long blockSize = view().blockSizeFor(bytes);
        return view().cache(blockSize).next().isPresent()
                || pages.wouldFit(blockSize)
                || view().pagesAfterReaping().largestFree() >= blockSize;
    }

    @Override
    public NoFit explainNoFit(long bytes) {
        SlabState state = view();
        long blockSize = state.blockSizeFor(bytes);
        NoFit.Reason reason =
                NoFit.Reason.bySize(bytes, blockSize, state.layout().maxBlock(), state.freeBytes());
        if (reason == NoFit.Reason.SCATTERED && state.pagesAfterReaping().freeBytes() < blockSize) {
            reason = NoFit.Reason.HELD_IN_SLABS;
        }
        return new NoFit(reason, bytes, blockSize, state.freeBytes(), state.largestFree(), false);
    }

    /** The buddy pool's splits and merges are this allocator's events too. What it hands out is told in the slab's own terms. */
    private void passOn(PoolEvent event) {
        if (event instanceof BuddyEvent) {
            emit(event);
        }
    }
}
