package org.splitswap.runtime.memory;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What every allocator does, and the bookkeeping that they share. An allocator only decides: every change is a
 * {@link PoolEvent}, which is applied to its view and passed to its listener. It never touches the bytes. One thread at a
 * time may use it.
 *
 * <p>An allocator of its own kind is {@link #place}, {@link #giveBack} and the three questions below them.
 *
 * @param <V> its state
 */
public abstract class Allocator<V extends PoolView> {
    private final Class<V> type;
    private final Consumer<PoolEvent> listener;
    private final Map<Handle, Block> live = new HashMap<>();
    private final Map<Handle, Integer> holds = new HashMap<>();
    private V view;
    private long handles;

    /** The blocks that {@code start} has already keep their handles. */
    protected Allocator(Class<V> type, V start, Consumer<PoolEvent> listener) {
        this.type = type;
        this.listener = listener;
        view = start;
        for (Block block : start.blocks()) {
            live.put(block.handle(), block);
            handles = Math.max(handles, block.handle().id() + 1);
        }
    }

    /** Finds memory for a request and ends with {@link PoolEvent.Allocate}, or ends with {@link #refuse}. */
    protected abstract Allocation place(Handle handle, BlockRequest request);

    /** Begins with {@link PoolEvent.Free}. */
    protected abstract void giveBack(Block block, boolean outgrown);

    /** Gives a block another size where it is, with {@link PoolEvent.Resize}, if it can. */
    protected abstract boolean resizeInPlace(Block block, long bytes);

    /** Whether a request on stream 0 would get its memory now. Nothing changes. */
    public boolean wouldFit(long bytes) {
        return view().largestFree() >= view().blockSizeFor(bytes);
    }

    /** Why a request that would not fit would not. Nothing changes. */
    public abstract NoFit explainNoFit(long bytes);

    /** Empty for an allocator whose blocks never move. */
    public Optional<Defragmenter> defragmenter() {
        return Optional.empty();
    }

    /** Gives back the segments that nothing uses. Returns false for an allocator that keeps no cache. */
    public boolean emptyCache() {
        return false;
    }

    public final Allocation allocate(BlockRequest request) {
        return place(new Handle(handles++), request);
    }

    public final Allocation allocate(String name, long bytes) {
        return allocate(new BlockRequest(name, bytes));
    }

    public final void free(Handle handle) {
        Block block = block(handle);
        if (holds.containsKey(handle)) {
            throw new IllegalStateException(block.name() + " is held, and cannot be freed");
        }
        live.remove(handle);
        giveBack(block, false);
    }

    /** Resizes a block in place, or else allocates, copies and frees. The handle stays the same; failure keeps the old block. */
    public final Allocation resize(Handle handle, long bytes, Copier copier) {
        Block old = block(handle);
        if (old.reserved() || holds.containsKey(handle)) {
            throw new IllegalStateException(old.name() + " is held or reserved, and cannot be resized");
        }
        BlockRequest request = new BlockRequest(old.name(), bytes, false, streamOf(old));
        if (resizeInPlace(old, bytes)) {
            return handle;
        }
        Allocation moved = place(handle, request);
        if (moved instanceof Handle) {
            Block fresh = block(handle);
            Block unwanted = fresh; // if the copy fails, it is the new block that goes back
            try {
                copier.copy(new Copier.Copy(
                        old.name(), old.offset(), fresh.offset(), Math.min(old.requested(), bytes), false));
                unwanted = old;
            } finally {
                live.put(handle, unwanted.equals(old) ? fresh : old);
                giveBack(unwanted, true);
            }
        }
        return moved;
    }

    /** Keeps a block where it is, until a {@link #release} for each hold. */
    public final void hold(Handle handle) {
        holds.merge(block(handle).handle(), 1, Integer::sum);
    }

    public final void release(Handle handle) {
        if (!holds.containsKey(handle)) {
            throw new IllegalStateException(block(handle).name() + " is not held");
        }
        holds.compute(handle, (held, count) -> count > 1 ? count - 1 : null);
    }

    public final Set<Handle> held() {
        return Collections.unmodifiableSet(holds.keySet());
    }

    /** Where an allocation lies now. */
    public final Block block(Handle handle) {
        Block block = live.get(handle);
        if (block == null) {
            throw new IllegalArgumentException(handle + " is not allocated in this pool");
        }
        return block;
    }

    public final V view() {
        return view;
    }

    /** The stream on which a block that outgrows its place asks again. */
    protected int streamOf(Block block) {
        return 0;
    }

    protected final NoFit refuse(String name, NoFit why) {
        emit(new PoolEvent.OutOfMemory(name, why));
        return why;
    }

    /** Sees each event while the view is still the one before it, for an index that is no part of the view. */
    protected void beforeApplying(PoolEvent event) {}

    protected final void emit(PoolEvent event) {
        beforeApplying(event);
        view = type.cast(view.apply(event));
        if (event instanceof PoolEvent.OnBlock change && !(event instanceof PoolEvent.Free)) {
            live.put(change.block().handle(), change.block());
        }
        listener.accept(event);
    }
}
