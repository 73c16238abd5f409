package org.splitswap.api;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.OptionalDouble;
import org.splitswap.base.BadInputException;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.DefragPlan;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyPool;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.show.narrate.OutOfMemorySentences;

/**
 * A buddy allocator over a range of addresses. It hands out offsets and never touches bytes, so it can manage a device
 * buffer, a file or an array alike. Sizes are bytes.
 *
 * <p>It is thread-safe: every method is atomic, and the others wait while one moves blocks. An offset is only good until
 * the next {@link #resize} or {@link #defragment}, so a thread that uses a block's bytes should {@link #hold} it.
 *
 * <p>Misuse throws {@link IllegalArgumentException} or {@link IllegalStateException}, and changes nothing.
 */
public final class MemoryPool {
    /** What a request gets. */
    public sealed interface Outcome {
        /** The block, for callers to whom running out is an error. */
        default Lease orElseThrow() {
            if (this instanceof Lease lease) {
                return lease;
            }
            throw new NoSuchElementException(((Refusal) this).reason());
        }
    }

    /**
     * A request that did not fit.
     *
     * @param defragmentingHelps whether it would fit after {@link #defragment}
     */
    public record Refusal(String reason, boolean defragmentingHelps) implements Outcome {}

    /** A block in use. It follows the block when that moves, and closing it frees the block. */
    public final class Lease implements Outcome, AutoCloseable {
        private final Handle handle;

        private Lease(Handle handle) {
            this.handle = handle;
        }

        public long offset() {
            return block().offset();
        }

        /** The block's size, after rounding. When it moves, only the bytes that were asked for are copied. */
        public long size() {
            return block().size();
        }

        @Override
        public void close() {
            synchronized (pool) {
                pool.free(handle);
            }
        }

        private Block block() {
            synchronized (pool) {
                return pool.block(handle);
            }
        }

        private Handle handleIn(BuddyPool expected) {
            if (!pool.equals(expected)) {
                throw new IllegalArgumentException("this lease is from another pool");
            }
            return handle;
        }
    }

    /** Copies bytes between two ranges that do not overlap. It runs with the pool locked, and must not call the pool. */
    @FunctionalInterface
    public interface Mover {
        void copy(long from, long to, long bytes);
    }

    /**
     * The pool at one instant.
     *
     * @param rounding bytes that lie in blocks but were not asked for
     * @param fragmentation from 0 to 1
     * @param blocks the names of the blocks in use, by address
     */
    public record Statistics(
            long size, long free, long largestFree, long rounding, double fragmentation, List<String> blocks) {}

    private final BuddyPool pool;

    /** An empty pool of blocks that are powers of two from {@code minBlock} to {@code maxBlock}. */
    public MemoryPool(long size, long minBlock, long maxBlock) {
        pool = new BuddyPool(layout(size, minBlock, maxBlock), event -> {});
    }

    public Outcome allocate(String name, long bytes) {
        synchronized (pool) {
            return outcome(name, pool.allocate(named(name), bytes));
        }
    }

    /** Allocates a block that is never moved or resized. */
    public Outcome reserve(String name, long bytes) {
        synchronized (pool) {
            return outcome(name, pool.allocate(new BlockRequest(named(name), bytes, true, 0)));
        }
    }

    /** Shrinks a block in place, or moves it to a larger one. The lease stays the same; a refusal keeps the old block. */
    public Outcome resize(Lease lease, long bytes, Mover mover) {
        synchronized (pool) {
            Allocation resized = pool.resize(lease.handleIn(pool), bytes, copier(mover));
            return resized instanceof Handle ? lease : outcome(lease.block().name(), resized);
        }
    }

    /** Keeps a block where it is, and keeps it from being freed, until a {@link #release} for each hold. */
    public void hold(Lease lease) {
        synchronized (pool) {
            pool.hold(lease.handleIn(pool));
        }
    }

    public void release(Lease lease) {
        synchronized (pool) {
            pool.release(lease.handleIn(pool));
        }
    }

    /** Gathers the free memory, if that would enlarge the largest free block. Returns the bytes that were copied. */
    public long defragment(Mover mover) {
        synchronized (pool) {
            DefragPlan plan = new AutoDefragPool(pool, OptionalDouble.empty(), copier(mover))
                    .defragment(PoolEvent.Trigger.BY_HAND);
            return plan.gains() ? plan.bytes() : 0;
        }
    }

    public Statistics statistics() {
        BuddyState state;
        synchronized (pool) {
            state = pool.view();
        }
        return new Statistics(
                state.layout().size(),
                state.freeBytes(),
                state.largestFree(),
                state.roundingBytes(),
                state.fragmentation(),
                state.blocks().stream().map(Block::name).toList());
    }

    static PoolLayout layout(long size, long minBlock, long maxBlock) {
        try {
            return new PoolLayout(size, minBlock, maxBlock);
        } catch (BadInputException e) {
            throw new IllegalArgumentException(e.reason(), e);
        }
    }

    /** A name that is missing would only fail later, in a call that has nothing to do with it. */
    private static String named(String name) {
        return Objects.requireNonNull(name, "a block needs a name");
    }

    private Outcome outcome(String name, Allocation allocation) {
        return allocation instanceof NoFit noFit
                ? new Refusal(OutOfMemorySentences.reason(name, noFit, pool.view()), noFit.defragmentingHelps())
                : new Lease((Handle) allocation);
    }

    private static Copier copier(Mover mover) {
        return copy -> mover.copy(copy.from(), copy.to(), copy.bytes());
    }
}
