package org.splitswap.run.scenario;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.fit.GivenHoles;
import org.splitswap.runtime.memory.pools.Allocators;

/**
 * A pool as a scenario describes it. What is left out depends on the work and on the device.
 *
 * @param autoDefrag the fragmentation, from 0 to 1, past which it defragments itself
 */
public record PoolSpec(
        OptionalLong size,
        OptionalLong minBlock,
        OptionalLong maxBlock,
        OptionalDouble autoDefrag,
        AllocatorKind allocator,
        Conventions conventions) {
    public static final PoolSpec DEFAULT =
            new PoolSpec(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty(), OptionalDouble.empty());

    /** A page, which is above every device's alignment. */
    private static final long USUAL_MIN_BLOCK = 4 * Sizes.K;

    /** A pool up to this size is a textbook's, where blocks go down to one byte. */
    private static final long TEXTBOOK_POOL = Sizes.M;

    /** Another allocator's min-block is taken for slab's page only from this size up. A smaller one would hold few objects. */
    private static final long LEAST_BORROWED_PAGE = Sizes.K;

    /** A buddy pool with the usual conventions. */
    public PoolSpec(OptionalLong size, OptionalLong minBlock, OptionalLong maxBlock, OptionalDouble autoDefrag) {
        this(size, minBlock, maxBlock, autoDefrag, AllocatorKind.BUDDY, Conventions.USUAL);
    }

    public PoolSpec withSize(OptionalLong newSize) {
        return newSize.isEmpty() ? this : new PoolSpec(newSize, minBlock, maxBlock, autoDefrag, allocator, conventions);
    }

    /** The same pool, starting with these holes. */
    public PoolSpec withHoles(List<Long> holes) {
        return new PoolSpec(size, minBlock, maxBlock, autoDefrag, allocator, conventions.withHoles(holes));
    }

    /** Whether it says how much memory there is. */
    public boolean isSized() {
        return size.isPresent() || !conventions.holes().isEmpty();
    }

    /** The same pool under another allocator, without the keys that do not apply to that. In place of holes it gets as much free memory. */
    public PoolSpec withAllocator(AllocatorKind other) {
        Conventions usual = Conventions.USUAL;
        boolean losesHoles = !conventions.holes().isEmpty() && !PoolKey.HOLES.appliesTo(other);
        boolean tooSmallAPage =
                other == AllocatorKind.SLAB && allocator != other && minBlock.orElse(0) < LEAST_BORROWED_PAGE;
        return new PoolSpec(
                losesHoles && size.isEmpty()
                        ? OptionalLong.of(conventions.holes().stream()
                                .mapToLong(Long::longValue)
                                .sum())
                        : size,
                PoolKey.MIN_BLOCK.appliesTo(other) && !tooSmallAPage ? minBlock : OptionalLong.empty(),
                maxBlock,
                PoolKey.AUTO_DEFRAG.appliesTo(other) ? autoDefrag : OptionalDouble.empty(),
                other,
                new Conventions(
                        conventions.header(),
                        conventions.align(),
                        conventions.base(),
                        conventions.page(),
                        PoolKey.freeListsOf(other).contains(conventions.freeList())
                                ? conventions.freeList()
                                : usual.freeList(),
                        PoolKey.COALESCE.appliesTo(other) ? conventions.coalesce() : usual.coalesce(),
                        losesHoles ? usual.holes() : conventions.holes(),
                        PoolKey.KEEP.appliesTo(other) ? conventions.keep() : usual.keep()));
    }

    /** The same pool, but with free neighbours that join. */
    public PoolSpec coalescing() {
        return new PoolSpec(size, minBlock, maxBlock, autoDefrag, allocator, conventions.coalescing());
    }

    /** The keys that do not have their defaults, each with its value as a user would type it. */
    public Map<PoolKey, String> keys() {
        Map<PoolKey, String> keys = new EnumMap<>(PoolKey.class);
        Conventions usual = Conventions.USUAL;
        size.ifPresent(bytes -> keys.put(PoolKey.SIZE, Sizes.exact(bytes)));
        minBlock.ifPresent(bytes -> keys.put(PoolKey.MIN_BLOCK, Sizes.exact(bytes)));
        maxBlock.ifPresent(bytes -> keys.put(PoolKey.MAX_BLOCK, Sizes.exact(bytes)));
        autoDefrag.ifPresent(share -> keys.put(
                PoolKey.AUTO_DEFRAG,
                BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%"));
        conventions.page().ifPresent(bytes -> keys.put(PoolKey.PAGE, Sizes.exact(bytes)));
        if (allocator != AllocatorKind.BUDDY) {
            keys.put(PoolKey.ALLOCATOR, allocator.word());
        }
        if (conventions.header() != usual.header()) {
            keys.put(PoolKey.HEADER, Sizes.exact(conventions.header()));
        }
        if (conventions.align() != usual.align()) {
            keys.put(PoolKey.ALIGN, Sizes.exact(conventions.align()));
        }
        if (conventions.base() != usual.base()) {
            keys.put(PoolKey.BASE, Sizes.exact(conventions.base()));
        }
        if (conventions.freeList() != usual.freeList()) {
            keys.put(PoolKey.FREE_LIST, Keywords.of(conventions.freeList()));
        }
        if (!conventions.coalesce()) {
            keys.put(PoolKey.COALESCE, "false");
        }
        if (!conventions.holes().isEmpty()) {
            keys.put(
                    PoolKey.HOLES,
                    conventions.holes().stream().map(Sizes::exact).toList().toString());
        }
        if (conventions.keep() != usual.keep()) {
            keys.put(PoolKey.KEEP, Keywords.of(conventions.keep()));
        }
        return keys;
    }

    /** What {@link #withAllocator} leaves aside, if anything. A min-block of one byte asks for nothing, and is not missed. */
    public Optional<String> leftAsideBy(AllocatorKind other) {
        return leftAsideBy(List.of(other));
    }

    /** The same for several allocators that leave the same keys aside. */
    public Optional<String> leftAsideBy(List<AllocatorKind> others) {
        AllocatorKind other = others.get(0);
        PoolSpec changed = withAllocator(other);
        Set<PoolKey> kept = changed.keys().keySet();
        List<String> lost = keys().keySet().stream()
                .filter(key -> key != PoolKey.ALLOCATOR
                        && !kept.contains(key)
                        && (key != PoolKey.MIN_BLOCK || minBlock.orElseThrow() > 1))
                .map(key -> "'" + key.word() + "'")
                .toList();
        if (lost.isEmpty()) {
            return Optional.empty();
        }
        String instead = changed.size.equals(size)
                ? ""
                : " The pool is one stretch of %s, which is what the holes add up to."
                        .formatted(Sizes.format(changed.size.orElseThrow()));
        return Optional.of((lost.size() == 1
                        ? "%s does not apply to %s, and is left aside.%s"
                        : "%s do not apply to %s, and are left aside.%s")
                .formatted(
                        String.join(", ", lost),
                        Phrases.and(others.stream().map(AllocatorKind::word).toList()),
                        instead));
    }

    /** This pool with every size fixed. */
    public PoolSpec fixedTo(PoolLayout layout) {
        return new PoolSpec(
                OptionalLong.of(layout.size()),
                PoolKey.MIN_BLOCK.appliesTo(allocator) ? OptionalLong.of(layout.minBlock()) : OptionalLong.empty(),
                layout.maxBlock()
                                < (PoolKey.MIN_BLOCK.appliesTo(allocator)
                                        ? Long.highestOneBit(layout.size())
                                        : layout.size())
                        ? OptionalLong.of(layout.maxBlock())
                        : OptionalLong.empty(),
                autoDefrag,
                allocator,
                conventions);
    }

    /** The layout of a pool whose size is given, on a device with no limits. */
    public PoolLayout layout() {
        return layout(LongStream.empty(), Limits.POOL_BYTES, 1);
    }

    /**
     * The layout with every default filled in.
     *
     * @param requests what a pool of no given size must hold at once
     */
    public PoolLayout layout(LongStream requests, long maxBufferBytes, long deviceAlignment) {
        long usualMin = conventions.page().orElseGet(this::usualMinBlock);
        long min = minBlock.orElse(Math.min(usualMin, maxBlock.orElse(usualMin)));
        long max = maxBlock.orElse(Math.max(min, Long.highestOneBit(maxBufferBytes)));
        long ownMin = allocator == AllocatorKind.BUDDY || allocator == AllocatorKind.SLAB ? min : 1;
        LongFunction<PoolLayout> ofSize =
                bytes -> new PoolLayout(allocator, bytes, ownMin, max, conventions, deviceAlignment);
        if (!conventions.holes().isEmpty()) {
            PoolLayout withHoles =
                    ofSize.apply(size.orElseGet(() -> GivenHoles.poolSize(conventions, deviceAlignment)));
            GivenHoles.in(withHoles); // refuses a size that is too small
            return withHoles;
        }
        if (size.isPresent()) {
            return ofSize.apply(size.getAsLong());
        }
        // Every allocator starts from the size that buddy needs, so that they are compared on equal terms.
        long[] wanted = requests.toArray();
        PoolLayout layout = ofSize.apply(enoughFor(LongStream.of(wanted), min, max));
        boolean plainBuddy = allocator == AllocatorKind.BUDDY && conventions.equals(Conventions.USUAL);
        while (!plainBuddy && layout.size() <= Limits.POOL_BYTES / 2 && !holds(layout, wanted)) {
            layout = ofSize.apply(2 * layout.size());
        }
        return layout;
    }

    /** A slab pool of less than a page, as in a comparison on a textbook's steps, gets four small ones. */
    private long usualMinBlock() {
        long bytes = size.orElse(Long.MAX_VALUE);
        if (allocator == AllocatorKind.BUDDY && bytes <= TEXTBOOK_POOL) {
            return 1;
        }
        return bytes < USUAL_MIN_BLOCK ? Math.max(1, Long.highestOneBit(bytes) / 4) : USUAL_MIN_BLOCK;
    }

    /** True also where a request is too large for any pool with such segments, since then no size helps. */
    private static boolean holds(PoolLayout layout, long[] requests) {
        Allocator<?> pool = Allocators.create(layout, event -> {});
        for (long bytes : requests) {
            if (pool.allocate("", bytes) instanceof NoFit) {
                return layout.size() >= 2 * layout.maxBlock() && pool.view().blockSizeFor(bytes) > layout.maxBlock();
            }
        }
        return true;
    }

    /** While nothing is freed no two free blocks have the same size, so blocks fit whenever their sum does. */
    private static long enoughFor(LongStream requests, long min, long max) {
        long sum = Math.max(
                min,
                requests.map(bytes -> Math.max(min, Sizes.ceilPowerOfTwo(bytes)))
                        .sum());
        return sum <= max ? Sizes.ceilPowerOfTwo(sum) : (sum + max - 1) / max * max;
    }

    /** A script that only checks. Whether a name is in use depends on what fitted, so checking needs a pool. */
    public Script dryRun() {
        return Script.dryRun(layout(), autoDefrag);
    }
}
