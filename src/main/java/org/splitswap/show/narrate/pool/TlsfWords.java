package org.splitswap.show.narrate.pool;

import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.tlsf.SizeClass;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.memory.tlsf.TlsfState;

/** What TLSF says about a pool. */
public record TlsfWords(TlsfState pool) implements PoolWords {
    /** Below this, a class is named by its first size and its last. Above, those would be too long to read. */
    private static final long NAMED_EXACTLY = 8 * Sizes.K;

    @Override
    public String opening() {
        int segments = pool.segments().size();
        String holes = pool.allocatedBytes() > 0
                ? "has " + Counts.of(pool.holeCount(), "hole")
                : segments == 1
                        ? "starts as one hole"
                        : "starts as %s holes, one for each segment".formatted(Counts.format(segments));
        return "The %s pool %s. TLSF files each hole by its power of two and one of 32 equal parts of that, and two bitmaps say which lists have a hole."
                .formatted(notation().sized(pool.layout().size()), holes);
    }

    @Override
    public String sentence(PoolEvent event, Run run, int step) {
        Notation notation = notation();
        if (event instanceof PoolEvent.RoundUp request) {
            return asks(request) + ". " + start(request.blockSize());
        }
        if (event instanceof TlsfEvent.Search search) {
            return search(search) + passedOver(search);
        }
        if (event instanceof TlsfEvent.Split split) {
            return "%s needs only %s, so %s leaves its list and splits. The other %s is filed in class %s."
                    .formatted(
                            split.name(),
                            notation.size(split.blockSize()),
                            notation.theHole(split.extent()),
                            notation.size(split.rest().size()),
                            classOf(split.rest()));
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            Block block = allocate.block();
            return "%s %s %s, %s.%s"
                    .formatted(
                            block.name(),
                            block.reserved() ? "reserves" : "takes",
                            notation.the(block.extent()),
                            allocate.hole() == block.size()
                                    ? "which is the whole hole, so nothing splits"
                                    : "the front of the hole",
                            CommonSentences.waste(block, notation));
        }
        if (event instanceof PoolEvent.Free free) {
            return CommonSentences.of(free, pool) + " Before it is filed, it merges with any free neighbour.";
        }
        if (event instanceof TlsfEvent.Merge merge) {
            return "Its neighbour %s, %s, is free, so that leaves its list and the two merge (coalesce) into %s."
                    .formatted(
                            merge.neighbour().offset() == merge.extent().offset() ? "below" : "above",
                            notation.theHole(merge.neighbour()),
                            notation.theHole(merge.extent()));
        }
        if (event instanceof TlsfEvent.Insert insert) {
            return "No free neighbour is left to merge with, so %s is filed in class %s. %s"
                    .formatted(notation.theHole(insert.extent()), classOf(insert.extent()), bitsSetBy(insert.extent()));
        }
        return CommonSentences.of(event, pool);
    }

    @Override
    public String caption(Run run, Step step) {
        Notation notation = notation();
        Optional<PoolEvent.Allocate> allocate = step.first(PoolEvent.Allocate.class);
        Optional<TlsfEvent.Search> search =
                step.first(TlsfEvent.Search.class).filter(first -> first.hole().isPresent());
        if (allocate.isPresent() && search.isPresent()) {
            Block block = allocate.get().block();
            TlsfEvent.Search made = search.get();
            TlsfWords then = new TlsfWords(
                    (TlsfState) run.trace().stateAt(step.cursorOf(made)).pool());
            Extent hole = made.hole().orElseThrow();
            String leads = made.found().orElseThrow().equals(made.wanted())
                    ? "whose bit is set"
                    : "and the next set bit is class " + classOf(hole);
            return "%s. The search starts at class %s, %s, so %s %s %s%s.%s%s"
                    .formatted(
                            asks(new PoolEvent.RoundUp(block.name(), block.requested(), block.size())),
                            name(made.wanted()),
                            leads,
                            block.name(),
                            block.reserved() ? "reserves" : "takes",
                            hole.size() == block.size() ? "" : "the front of ",
                            notation.theHole(hole),
                            then.passedOver(made),
                            step.first(PoolEvent.Free.class)
                                    .map(old ->
                                            " It is copied there, and frees %s.".formatted(notation.the(old.extent())))
                                    .orElse(""));
        }
        if (step.events().get(0) instanceof PoolEvent.Free free) {
            long merges = step.all(TlsfEvent.Merge.class).count();
            Extent hole = step.first(TlsfEvent.Insert.class)
                    .map(TlsfEvent.Insert::extent)
                    .orElse(free.extent());
            return "%s frees %s%s It is filed in class %s."
                    .formatted(
                            free.block().name(),
                            notation.the(free.extent()),
                            merges == 0
                                    ? ", and has no free neighbour to merge with."
                                    : ", which merges with %s into %s."
                                            .formatted(
                                                    merges == 1 ? "its free neighbour" : "both neighbours",
                                                    notation.theHole(hole)),
                            classOf(hole));
        }
        return CommonSentences.caption(step);
    }

    @Override
    public String whyNoFit(String name, NoFit noFit) {
        if (noFit.reason() != NoFit.Reason.PASSED_OVER) {
            return FailureSentences.reason(name, noFit, pool.layout());
        }
        SizeClass own = SizeClass.of(noFit.blockSize());
        return "%s's %s would fit a hole of %s, but TLSF never looks in class %s, where not every hole would do, and all higher classes are empty."
                .formatted(name, notation().size(noFit.blockSize()), notation().size(noFit.largestFree()), name(own));
    }

    /** "992–1,007 B", or "16K–16.5K" where the second is the start of the next class. */
    public String name(SizeClass sizeClass) {
        return sizeClass.least() < NAMED_EXACTLY
                ? Counts.format(sizeClass.least()) + "–" + Counts.format(sizeClass.most()) + " B"
                : Sizes.format(sizeClass.least()) + "–" + Sizes.format(sizeClass.most() + 1);
    }

    private String classOf(Extent hole) {
        return name(SizeClass.of(hole.size()));
    }

    private String asks(PoolEvent.RoundUp request) {
        return CommonSentences.asks(request.name(), request.requested(), pool.layout())
                + (request.blockSize() > pool.layout().needs(request.requested())
                        ? ", aligned to " + notation().size(request.blockSize())
                        : "");
    }

    private String start(long blockSize) {
        SizeClass own = SizeClass.of(blockSize);
        return own.least() == blockSize
                ? "That is where class %s begins, so any hole in it fits, and the search starts there."
                        .formatted(name(own))
                : "A hole of its own class, %s, might be too small, so the search is rounded up to class %s, where any hole fits."
                        .formatted(name(own), name(SizeClass.sureToHold(blockSize)));
    }

    private String search(TlsfEvent.Search search) {
        SizeClass wanted = search.wanted();
        if (search.hole().isEmpty()) {
            return "No bit is set from class %s upwards, in its second level or in the first, so no list has a hole that is sure to fit."
                    .formatted(name(wanted));
        }
        SizeClass found = search.found().orElseThrow();
        String head = "The head of its list is %s."
                .formatted(notation().theHole(search.hole().get()));
        if (found.equals(wanted)) {
            return "The bit of class %s is set. %s".formatted(name(wanted), head);
        }
        return found.first() == wanted.first()
                ? "The bit of class %s is 0. The next set bit of the same second level is class %s. %s"
                        .formatted(name(wanted), name(found), head)
                : "From class %s on, its second level is all 0. The next set bit of the first level is %s, and the lowest set bit there is class %s. %s"
                        .formatted(
                                name(wanted), Sizes.format(new SizeClass(found.first(), 0).least()), name(found), head);
    }

    private String passedOver(TlsfEvent.Search search) {
        return pool.passedOver(search.blockSize())
                .map(hole -> " It passes over %s, which would fit but is filed one class lower."
                        .formatted(notation().theHole(hole)))
                .orElse("");
    }

    private String bitsSetBy(Extent hole) {
        SizeClass sizeClass = SizeClass.of(hole.size());
        int holes = pool.lists().list(sizeClass).size();
        if (holes > 1) {
            return "That list now has %s, and its bit was set already.".formatted(Counts.of(holes, "hole"));
        }
        return Integer.bitCount(pool.lists().secondLevel(sizeClass.first())) == 1
                ? "That list was empty, so its bit is set, and so is its bit in the first level."
                : "That list was empty, so its bit is set.";
    }

    private Notation notation() {
        return Notation.of(pool.layout());
    }
}
