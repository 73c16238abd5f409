package org.splitswap.show.narrate.pool;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabClasses;
import org.splitswap.runtime.memory.slab.SlabEvent;
import org.splitswap.runtime.memory.slab.SlabState;

/** What the slab allocator says about a pool, and about the buddy pool below it. */
public record SlabWords(SlabState pool) implements PoolWords {
    @Override
    public String opening() {
        long page = pool.classes().page();
        String pages = "The %s pool is a buddy pool of %s of %s."
                .formatted(
                        Sizes.format(pool.layout().size()),
                        Counts.of(pool.layout().size() / page, "page"),
                        Sizes.format(page));
        return pool.classes().all().isEmpty()
                ? pages + " Pages so small hold no slabs, so every request goes straight to the buddy pool."
                : pages
                        + " Requests up to %s are objects, cut from slabs of one page and one size class. Larger ones go straight to the buddy pool."
                                .formatted(largestClass());
    }

    @Override
    public String sentence(PoolEvent event, Run run, int step) {
        Notation notation = notation();
        if (event instanceof PoolEvent.RoundUp request) {
            String asks = CommonSentences.asks(request.name(), request.requested(), pool.layout());
            return isObject(request.blockSize())
                    ? "%s. The smallest size class that holds it is %s, so it goes to that cache."
                            .formatted(asks, notation.size(request.blockSize()))
                    : "%s. That is too large for a slab, so it goes straight to the buddy pool, for %s."
                            .formatted(asks, notation.aBlock(request.blockSize()));
        }
        if (event instanceof SlabEvent own) {
            return ofCache(own);
        }
        if (event instanceof BuddyEvent below) {
            return ofPages(below);
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            Block block = allocate.block();
            return "%s %s %s.%s%s"
                    .formatted(
                            block.name(),
                            verb(block),
                            place(block),
                            fillAfterTaking(block),
                            CommonSentences.waste(block, notation));
        }
        if (event instanceof PoolEvent.Free free) {
            return "%s %s %s"
                    .formatted(
                            free.block().name(),
                            free.outgrown() ? "is now in its larger block, and gives back" : "gives back",
                            freed(free.block()));
        }
        if (event instanceof PoolEvent.Resize resize
                && resize.block().size() == resize.before().size()) {
            return "%s now asks for %s, which its %s block still holds, so nothing moves."
                    .formatted(
                            resize.block().name(),
                            notation.size(resize.block().requested()),
                            notation.sized(resize.block().size()));
        }
        return CommonSentences.of(event, pool);
    }

    @Override
    public String caption(Run run, Step step) {
        Optional<PoolEvent.Allocate> allocate = step.first(PoolEvent.Allocate.class);
        if (allocate.isPresent()) {
            return granted(allocate.get().block(), step);
        }
        PoolEvent first = step.first(PoolEvent.class).orElseThrow();
        if (first instanceof SlabEvent.Reap) {
            return "The caches give %s back to the buddy pool%s."
                    .formatted(Counts.of(step.all(SlabEvent.Reap.class).count(), "empty slab"), merges(step));
        }
        if (first instanceof PoolEvent.Free free && !isObject(free.block().size())) {
            return "%s gives %s back to the buddy pool%s."
                    .formatted(free.block().name(), notation().the(free.extent()), merges(step));
        }
        return sentence(first, run, step.number());
    }

    @Override
    public String whyNoFit(String name, NoFit noFit) {
        Notation notation = notation();
        String free = notation.size(noFit.free());
        if (noFit.reason() == NoFit.Reason.HELD_IN_SLABS && isObject(noFit.blockSize())) {
            return "%s is free, but the %s cache has no free object for %s, and the buddy pool has no page for a new slab. A slab serves one class, and keeps its page while any object is in use."
                    .formatted(free, notation.size(noFit.blockSize()), name);
        }
        if (noFit.reason() == NoFit.Reason.HELD_IN_SLABS) {
            return "%s is free, enough for %s's %s block, but %s of it lies in slabs, and a slab keeps its page while any object is in use."
                    .formatted(
                            free,
                            name,
                            notation.sized(noFit.blockSize()),
                            pool.pages().freeBytes() == 0 ? "all" : notation.size(pool.freeInSlabs()));
        }
        if (noFit.reason() == NoFit.Reason.SCATTERED) {
            return "%s is free, enough for %s's %s block, but the buddy pool's largest free block is %s: that is external fragmentation."
                    .formatted(
                            free,
                            name,
                            notation.sized(noFit.blockSize()),
                            notation.size(pool.pages().largestFree()));
        }
        return FailureSentences.reason(name, noFit, pool.layout());
    }

    /** "the slab of 96 B objects at 4K". */
    public String the(Slab slab) {
        return "the slab of %s objects at %s"
                .formatted(
                        notation().sized(slab.objectSize()),
                        notation().address(slab.page().offset()));
    }

    private String ofCache(SlabEvent event) {
        Notation notation = notation();
        if (event instanceof SlabEvent.Lookup lookup) {
            String cache = "The %s cache".formatted(notation.size(lookup.objectSize()));
            Optional<Slab> slab = lookup.slab().flatMap(page -> pool.slabAt(page.offset()));
            if (slab.isEmpty()) {
                return "%s has %s, so it needs a page from the buddy pool."
                        .formatted(cache, pool.cache(lookup.objectSize()).slabs() == 0 ? "no slab" : "only full slabs");
            }
            String at = notation.address(slab.get().page().offset());
            return slab.get().inUse() == 0
                    ? "%s has no partial slab, but it has kept an empty one at %s, so the buddy pool is not asked."
                            .formatted(cache, at)
                    : "%s fills partial slabs first. Its lowest, at %s, has %s, so the buddy pool is not asked."
                            .formatted(
                                    cache,
                                    at,
                                    Counts.of(slab.get().capacity() - slab.get().inUse(), "free object"));
        }
        if (event instanceof SlabEvent.Grow grow) {
            long leftOver = pool.classes().leftOver(grow.objectSize());
            int objects = pool.classes().objectsPerSlab(grow.objectSize());
            return "The cache takes the page at %s as a new slab, and cuts it into %s of %s%s%s."
                    .formatted(
                            notation.address(grow.extent().offset()),
                            Counts.of(objects, "object"),
                            notation.size(grow.objectSize()),
                            objects == SlabClasses.MOST_OBJECTS ? ", the most that a slab may have" : "",
                            leftOver == 0 ? "" : ", with " + notation.size(leftOver) + " left over");
        }
        if (event instanceof SlabEvent.Reap reap) {
            return "%s, so the %s cache gives back the page of its empty slab at %s."
                    .formatted(
                            reap.byHand() ? "The caches are asked to shrink" : "The buddy pool has run short",
                            notation.size(reap.objectSize()),
                            notation.address(reap.extent().offset()));
        }
        return "No cache has an empty slab, so there is no page to give back.";
    }

    private String ofPages(BuddyEvent event) {
        Notation notation = notation();
        Extent extent = event.extent();
        if (event instanceof BuddyEvent.Split split) {
            String why = split.reason() == BuddyEvent.SplitReason.BEST_FIT
                    ? "The buddy pool has no free %s block. The smallest that is larger is %s, so that splits"
                            .formatted(notation.sized(split.wanted()), notation.the(extent))
                    : "The %s lower half is still more than %s, so it splits again"
                            .formatted(notation.sized(extent.size()), notation.size(split.wanted()));
            return "%s into two %s buddies, at %s and %s."
                    .formatted(
                            why,
                            notation.sized(extent.size() / 2),
                            notation.address(extent.offset()),
                            notation.address(extent.upper().offset()));
        }
        if (event instanceof BuddyEvent.BuddyTest test) {
            String buddy = "In the buddy pool, %s has its buddy at %s. "
                    .formatted(
                            notation.the(extent),
                            notation.address(extent.buddy().offset()));
            return switch (test.verdict()) {
                case ROOT ->
                    "Merging stops at %s: it is %s, and has no buddy."
                            .formatted(
                                    notation.the(extent),
                                    extent.size() == pool.layout().size() ? "the whole pool" : "a root");
                case FREE -> buddy + "That is free and whole, so the two can merge.";
                case SPLIT -> buddy + "That is split and partly in use, so they cannot merge.";
                case IN_USE ->
                    buddy
                            + "%s, so they cannot merge."
                                    .formatted(pool.slabAt(extent.buddy().offset())
                                            .map(slab -> "That is a slab of the %s cache"
                                                    .formatted(notation.size(slab.objectSize())))
                                            .orElse("A large block is using that"));
            };
        }
        return "Both %s buddies are free, so they merge (coalesce) into %s."
                .formatted(notation.sized(extent.size() / 2), notation.the(extent));
    }

    private String granted(Block block, Step step) {
        Notation notation = notation();
        long reaped = step.all(SlabEvent.Reap.class).count();
        long splits = step.all(BuddyEvent.Split.class).count();
        String effort = (reaped == 0
                        ? ""
                        : ", once %s gone back to it"
                                .formatted(
                                        reaped == 1
                                                ? "an empty slab has"
                                                : Counts.format(reaped) + " empty slabs have"))
                + (splits == 0 ? "" : (reaped == 0 ? ", after " : " and after ") + Counts.of(splits, "split"));
        String asks = CommonSentences.asks(block.name(), block.requested(), pool.layout());
        String copied = step.first(PoolEvent.Free.class)
                .map(old -> " It is copied there, and frees %s.".formatted(notation.the(old.extent())))
                .orElse("");
        if (!isObject(block.size())) {
            return "%s, too large for a slab, so it %s %s straight from the buddy pool%s.%s"
                    .formatted(asks, verb(block), notation.the(block.extent()), effort, copied);
        }
        String source = step.first(SlabEvent.Grow.class).isPresent()
                ? "That cache has no free object, so it takes a page from the buddy pool%s. ".formatted(effort)
                : "";
        return "%s, which is class %s. %s%s %s %s.%s%s"
                .formatted(
                        asks,
                        notation.size(block.size()),
                        source,
                        block.name(),
                        verb(block),
                        place(block),
                        fillAfterTaking(block),
                        copied);
    }

    private String place(Block block) {
        return slabOf(block)
                .map(slab -> "the object at %s, the lowest free one of the slab at %s"
                        .formatted(
                                notation().address(block.offset()),
                                notation().address(slab.page().offset())))
                .orElseGet(() -> notation().the(block.extent()) + " from the buddy pool");
    }

    private String fillAfterTaking(Block block) {
        return slabOf(block)
                .map(slab -> slab.fill() == Slab.Fill.FULL
                        ? " That was its last, so the slab is now full."
                        : " The slab is %spartial, with %s.".formatted(slab.inUse() == 1 ? "now " : "", use(slab)))
                .orElse("");
    }

    private String freed(Block block) {
        Optional<Slab> found = slabOf(block);
        if (found.isEmpty()) {
            return notation().the(block.extent()) + ", which goes straight to the buddy pool.";
        }
        Slab slab = found.get();
        String fill = slab.inUse() == 0
                ? "The slab is now empty, and its cache keeps it for the next request."
                : slab.inUse() == slab.capacity() - 1
                        ? "The slab was full, and is now partial."
                        : "The slab stays partial, with %s.".formatted(use(slab));
        return "its %s object at %s, and objects never merge. %s"
                .formatted(notation().size(block.size()), notation().address(block.offset()), fill);
    }

    private String merges(Step step) {
        List<Extent> merged =
                step.all(BuddyEvent.Merge.class).map(BuddyEvent.Merge::extent).toList();
        return merged.stream()
                .max(Comparator.comparingLong(Extent::size))
                .map(largest -> ", where buddies merge %s and leave %s free"
                        .formatted(Phrases.times(merged.size()), notation().the(largest)))
                .orElse(", where nothing merges");
    }

    /** "3 of 42 objects in use". */
    public static String use(Slab slab) {
        return "%s of %s in use".formatted(Counts.format(slab.inUse()), Counts.of(slab.capacity(), "object"));
    }

    private static String verb(Block block) {
        return block.reserved() ? "reserves" : "takes";
    }

    private Optional<Slab> slabOf(Block block) {
        return isObject(block.size()) ? pool.slabAt(block.offset()) : Optional.empty();
    }

    private String largestClass() {
        return notation().size(pool.classes().page() / 2);
    }

    private boolean isObject(long blockSize) {
        return pool.classes().isObject(blockSize);
    }

    private Notation notation() {
        return Notation.of(pool.layout());
    }
}
