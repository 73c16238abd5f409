package org.splitswap.show.narrate.pool;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;

/** The words of first, next, best and worst fit. */
public record FitWords(FitState pool) implements PoolWords {
    @Override
    public String opening() {
        PoolLayout layout = pool.layout();
        List<Extent> holes = pool.holes();
        String start;
        if (pool.allocatedBytes() > 0) {
            start = "The pool has %s in use, and %s free in %s."
                    .formatted(size(pool.allocatedBytes()), size(pool.freeBytes()), Counts.of(holes.size(), "hole"));
        } else if (layout.conventions().holes().isEmpty()) {
            start = "The %s pool starts as %s."
                    .formatted(
                            notation().sized(layout.size()),
                            holes.size() == 1
                                    ? "one hole"
                                    : Counts.format(holes.size()) + " free segments, which never merge");
        } else {
            List<String> sizes = holes.stream().map(hole -> size(hole.size())).toList();
            start = holes.size() == 1
                    ? "The pool starts with one hole, of %s.".formatted(sizes.get(0))
                    : "The pool starts with holes of %s, and used memory between them."
                            .formatted(sizes.size() > 8 ? Phrases.some(sizes) : Phrases.and(sizes));
        }
        return start
                + switch (layout.allocator()) {
                    case NEXT_FIT -> " Next fit takes the first hole that is large enough, starting where it left off.";
                    case BEST_FIT -> " Best fit takes the smallest hole that is large enough.";
                    case WORST_FIT -> " Worst fit takes the largest hole.";
                    default -> " First fit takes the first hole that is large enough.";
                };
    }

    @Override
    public String sentence(PoolEvent event, Run run, int step) {
        if (event instanceof FitEvent.HoleSearch search) {
            return new SearchSentences(pool, search).text();
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            return allocate(allocate);
        }
        if (event instanceof PoolEvent.Free free) {
            return "%s %s %s, which %s.%s"
                    .formatted(
                            free.block().name(),
                            free.outgrown() ? "is now in its new block, and frees" : "frees",
                            notation().the(free.extent()),
                            joinsList(),
                            apart(free.extent()));
        }
        if (event instanceof FitEvent.NeighbourTest test) {
            return "Below %s %s, and above it %s, so %s."
                    .formatted(
                            notation().theHole(test.extent()),
                            neighbour(test.below(), test.extent().offset() - 1),
                            neighbour(test.above(), test.extent().end()),
                            test.merges() ? "it can merge" : "it cannot merge");
        }
        if (event instanceof FitEvent.Coalesce merge) {
            return "The neighbours merge (coalesce) into %s, which %s."
                    .formatted(notation().theHole(merge.extent()), joinsList());
        }
        if (event instanceof PoolEvent.Defrag plan) {
            return defrag(plan);
        }
        if (event instanceof PoolEvent.Moved moved) {
            return "%s slides down from %s to %s, so the free memory that was below it is now above it, in %s."
                    .formatted(
                            moved.block().name(),
                            notation().address(moved.from().offset()),
                            notation().address(moved.extent().offset()),
                            notation().theHole(pool.holeAt(moved.extent().end())));
        }
        return CommonSentences.of(event, pool);
    }

    @Override
    public String caption(Run run, Step step) {
        Optional<PoolEvent.Allocate> allocate = step.first(PoolEvent.Allocate.class);
        PoolEvent first = step.first(PoolEvent.class).orElseThrow();
        String text;
        if (allocate.isPresent()) {
            text = granted(allocate.get(), run, step);
        } else if (first instanceof PoolEvent.Free free) {
            text = freed(free, run, step);
        } else if (first instanceof PoolEvent.Defrag plan) {
            return plan.gains() ? "Defragmenting (compaction) " + gain(plan) + "." : defrag(plan);
        } else {
            text = CommonSentences.of(first, pool)
                    + step.first(FitEvent.Coalesce.class)
                            .map(merge ->
                                    " That merges into %s.".formatted(notation().theHole(merge.extent())))
                            .orElse("");
        }
        return text
                + step.all(PoolEvent.Defrag.class)
                        .filter(plan -> plan.trigger() == PoolEvent.Trigger.THRESHOLD && plan.gains())
                        .findFirst()
                        .map(plan -> " Fragmentation is then %s, past the threshold, so defragmenting %s."
                                .formatted(Counts.percent(plan.fragmentation()), gain(plan)))
                        .orElse("");
    }

    @Override
    public String whyNoFit(String name, NoFit noFit) {
        String reason = FailureSentences.reason(name, noFit, pool.layout());
        if (noFit.reason() == NoFit.Reason.ABOVE_MAX_BLOCK
                && !pool.layout().conventions().holes().isEmpty()) {
            return "%s needs %s, and the largest hole is %s."
                    .formatted(name, size(noFit.blockSize()), size(noFit.largestFree()));
        }
        if (noFit.reason() != NoFit.Reason.SCATTERED
                || pool.layout().conventions().coalesce()) {
            return reason;
        }
        Extent stretch = longestStretch();
        return stretch.size() < noFit.blockSize()
                ? reason
                : "%s is free and contiguous, from %s to %s, but this pool does not coalesce, so its largest hole is %s, and %s needs %s."
                        .formatted(
                                size(stretch.size()),
                                notation().address(stretch.offset()),
                                notation().address(stretch.end()),
                                size(noFit.largestFree()),
                                name,
                                size(noFit.blockSize()));
    }

    /** The most free bytes that lie side by side in one segment. */
    private Extent longestStretch() {
        Extent longest = new Extent(0, 0);
        Extent stretch = longest;
        for (Extent hole : pool.holes()) {
            boolean goesOn = stretch.end() == hole.offset()
                    && hole.offset() % pool.layout().maxBlock() != 0;
            stretch = goesOn ? new Extent(stretch.offset(), stretch.size() + hole.size()) : hole;
            longest = stretch.size() > longest.size() ? stretch : longest;
        }
        return longest;
    }

    private String allocate(PoolEvent.Allocate allocate) {
        Block block = allocate.block();
        String takes = block.name() + (block.reserved() ? " reserves" : " takes");
        String hole = notation().theHole(new Extent(block.offset(), allocate.hole()));
        long rest = allocate.hole() - block.size();
        String text = rest == 0
                ? "%s all of %s, which leaves the free list.".formatted(takes, hole)
                : "%s the front of %s. The remainder, %s at %s, keeps its place in the list."
                        .formatted(
                                takes,
                                hole,
                                size(rest),
                                notation().address(block.extent().end()));
        return text + data(block) + CommonSentences.waste(block, notation());
    }

    /** The address that {@code malloc} would return, where a header makes it differ from the block's. */
    private String data(Block block) {
        long header = pool.layout().conventions().header();
        return header == 0
                ? ""
                : " Its data starts at %s, after the header."
                        .formatted(notation().address(block.offset() + header));
    }

    private String granted(PoolEvent.Allocate allocate, Run run, Step step) {
        Block block = allocate.block();
        FitState searched =
                (FitState) run.trace().stateAt(step.cursorOf(allocate) - 1).pool();
        String search = run.trace().get(step.cursorOf(allocate) - 1).event() instanceof FitEvent.HoleSearch made
                ? " " + new SearchSentences(searched, made).text()
                : "";
        String cure = step.all(PoolEvent.Defrag.class).anyMatch(plan -> plan.trigger() == PoolEvent.Trigger.SCATTERED)
                ? ", which fits only after defragmenting"
                : "";
        long rest = allocate.hole() - block.size();
        return "%s%s.%s %s %s %s.%s%s"
                .formatted(
                        CommonSentences.asks(block.name(), block.requested(), pool.layout()),
                        cure,
                        search,
                        block.name(),
                        block.reserved() ? "reserves" : "takes",
                        rest == 0 ? "all of it" : "its front, and leaves " + size(rest),
                        data(block),
                        step.first(PoolEvent.Free.class)
                                .filter(PoolEvent.Free::outgrown)
                                .map(old -> " It is copied there, and frees %s."
                                        .formatted(notation().the(old.extent())))
                                .orElse(""));
    }

    private String freed(PoolEvent.Free free, Run run, Step step) {
        String frees = "%s frees %s".formatted(free.block().name(), notation().the(free.extent()));
        FitWords then =
                new FitWords((FitState) run.trace().stateAt(step.cursorOf(free)).pool());
        FitEvent.NeighbourTest test = step.first(FitEvent.NeighbourTest.class).orElse(null);
        if (test == null) {
            return "%s, which %s.%s".formatted(frees, joinsList(), then.apart(free.extent()));
        }
        if (!test.merges()) {
            return "%s, which %s. It has no free neighbour, so nothing merges.".formatted(frees, joinsList());
        }
        String with = test.below() == test.above()
                ? "the holes on both sides"
                : test.below() == FitEvent.Neighbour.FREE ? "the hole below it" : "the hole above it";
        return "%s, which merges (coalesces) with %s, into %s."
                .formatted(frees, with, notation().theHole(then.pool.withFreeNeighbours(free.extent())));
    }

    private String joinsList() {
        return switch (pool.layout().conventions().freeList()) {
            case ADDRESS -> "goes into the free list by its address";
            case LIFO -> "goes to the head of the free list";
            case FIFO -> "goes to the end of the free list";
            case SMALLEST_FIRST -> "goes into the free list as that is sorted, smallest first";
            case LARGEST_FIRST -> "goes into the free list as that is sorted, largest first";
        };
    }

    private String apart(Extent hole) {
        return pool.layout().conventions().coalesce()
                        || pool.withFreeNeighbours(hole).equals(hole)
                ? ""
                : " It touches another hole, but this pool does not coalesce, so they stay apart.";
    }

    private String neighbour(FitEvent.Neighbour neighbour, long address) {
        return switch (neighbour) {
            case FREE -> "is a hole of " + size(pool.holeAt(address).size());
            case IN_USE ->
                "is "
                        + pool.at(address)
                                .map(AddressMap.Piece::block)
                                .map(Block::name)
                                .orElse("used memory");
            case EDGE -> pool.layout().size() > pool.layout().maxBlock() ? "its segment ends" : "the pool ends";
        };
    }

    private String defrag(PoolEvent.Defrag plan) {
        if (plan.gains() && plan.moves() == 0) {
            return "Defragmenting " + gain(plan) + ".";
        }
        if (!plan.gains() && !pool.layout().conventions().holes().isEmpty() && plan.largestBefore() > 0) {
            return "Defragmenting gains nothing: the used memory between the given holes cannot move, and sliding the blocks would not enlarge the largest hole, of %s."
                    .formatted(size(plan.largestBefore()));
        }
        return MoveSentences.defrag(plan, notation())
                + (plan.gains() && !pool.layout().conventions().coalesce()
                        ? " Holes that touch are merged first."
                        : "");
    }

    private String gain(PoolEvent.Defrag plan) {
        String does = plan.moves() == 0
                ? "need only merge the holes that touch"
                : "slides %s down, copying %s".formatted(Counts.of(plan.moves(), "block"), size(plan.bytes()));
        return "%s, and the largest hole grows from %s to %s"
                .formatted(does, size(plan.largestBefore()), size(plan.largestAfter()));
    }

    private String size(long bytes) {
        return notation().size(bytes);
    }

    private Notation notation() {
        return Notation.of(pool.layout());
    }
}
