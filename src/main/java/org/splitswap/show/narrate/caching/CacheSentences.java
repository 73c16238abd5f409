package org.splitswap.show.narrate.caching;

import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.caching.CachedMemory;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.PoolWords;
import org.splitswap.show.narrate.pool.Step;

/** Sentences for the events of PyTorch's cache, given the cache after the event. */
public final class CacheSentences implements PoolWords {
    private final CachingState cache;
    private final CacheWords words;

    public CacheSentences(CachingState after) {
        cache = after;
        words = new CacheWords(after);
    }

    @Override
    public String opening() {
        if (cache.segmentCount() > 0) {
            return "PyTorch's cache starts with %s reserved in %s, of which %s is allocated."
                    .formatted(
                            words.size(cache.reservedBytes()),
                            Counts.of(cache.segmentCount(), "segment"),
                            words.size(cache.allocatedBytes()));
        }
        return "PyTorch's cache starts empty%s. It reserves segments as it needs them, and keeps them when their blocks are freed."
                .formatted(
                        cache.isCardKnown()
                                ? ", on a card of " + words.size(cache.layout().size())
                                : "");
    }

    @Override
    public String sentence(PoolEvent event, Run run, int step) {
        if (event instanceof CachingEvent own) {
            return of(own);
        }
        if (event instanceof PoolEvent.RoundUp request) {
            return roundUp(request);
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            return allocate(allocate);
        }
        if (event instanceof PoolEvent.Free free) {
            return free(free);
        }
        return event instanceof PoolEvent.Resize resize ? resize(resize) : CommonSentences.of(event, cache);
    }

    @Override
    public String caption(Run run, Step step) {
        List<PoolEvent> events = step.all(PoolEvent.class)
                .filter(event -> !(event instanceof PoolEvent.OutOfMemory))
                .toList();
        return new CacheCaption(events, cache)
                .text()
                .orElseGet(() -> sentence(events.get(events.size() - 1), run, step.number()));
    }

    @Override
    public String whyNoFit(String name, NoFit noFit) {
        return new CacheFailure(name, noFit, cache).reason();
    }

    /** What would have helped, as far as that follows from the cache as it is. */
    @Override
    public List<String> cures(String name, NoFit noFit) {
        return new CacheFailure(name, noFit, cache).cures();
    }

    private String of(CachingEvent event) {
        if (event instanceof CachingEvent.Cached hit) {
            return "The smallest free block of %s that fits %s is %s, so the card is not asked."
                    .formatted(CacheWords.pool(hit.pool()), hit.name(), words.the("one", hit.extent()));
        }
        if (event instanceof CachingEvent.Miss miss) {
            return whyMissed(miss) + " " + whichSegment(miss);
        }
        if (event instanceof CachingEvent.NewSegment fresh) {
            return "The card gives %s to %s, so %s is now reserved."
                    .formatted(
                            words.the("segment", fresh.extent()),
                            CacheWords.pool(fresh.pool()),
                            words.size(cache.reservedBytes()));
        }
        if (event instanceof CachingEvent.Cut cut) {
            return cut(cut);
        }
        if (event instanceof CachingEvent.Coalesce merge) {
            return "The freed block %s. %s".formatted(merges(merge), kept(merge.extent()));
        }
        if (event instanceof CachingEvent.Flush flush) {
            return flush(flush);
        }
        if (event instanceof CachingEvent.Release release) {
            return "Nothing uses %s, so it goes back to the card, and %s stays reserved."
                    .formatted(words.the("segment", release.extent()), amount(cache.reservedBytes()));
        }
        if (event instanceof CachingEvent.Refused refusal) {
            return refusal.segmentSize() <= refusal.cardFree()
                    ? "The card has %s free, but does not give %s in one piece."
                            .formatted(words.size(refusal.cardFree()), words.size(refusal.segmentSize()))
                    : "The card has %s free, so it refuses a segment of %s."
                            .formatted(amount(refusal.cardFree()), words.size(refusal.segmentSize()));
        }
        if (event instanceof CachingEvent.Unpredicted surprise) {
            return unpredicted(surprise);
        }
        if (event instanceof CachingEvent.Mapped mapped) {
            return "An expandable segment of %s maps %s more at %s, so %s is now reserved."
                    .formatted(
                            CacheWords.pool(mapped.pool()),
                            words.size(mapped.extent().size()),
                            words.address(mapped.extent().offset()),
                            words.size(cache.reservedBytes()));
        }
        Extent gone = ((CachingEvent.Unmapped) event).extent();
        return "An expandable segment gives its free %s at %s back to the card."
                .formatted(words.size(gone.size()), words.address(gone.offset()));
    }

    private String roundUp(PoolEvent.RoundUp request) {
        Conventions conventions = cache.layout().conventions();
        String rounding = request.requested() == request.blockSize()
                ? ""
                : request.blockSize() == CacheRules.rounded(request.requested())
                        ? ", rounded up by %s to a multiple of 512"
                                .formatted(Counts.of(request.blockSize() - request.requested(), "byte"))
                        : ", which with %s comes to %s"
                                .formatted(
                                        conventions.header() > 0 ? "its header and rounding" : "alignment",
                                        words.size(request.blockSize()));
        return "%s asks for %s%s. %s"
                .formatted(
                        words.asker(request.name()),
                        words.size(request.requested()),
                        rounding,
                        CacheRules.kindOf(request.blockSize()) == BlockPool.Kind.SMALL
                                ? "Up to 1M is small, so it looks in a small pool."
                                : "Over 1M is large, so it looks in a large pool.");
    }

    private String allocate(PoolEvent.Allocate allocate) {
        Block block = allocate.block();
        String waste = block.rounding() == 0
                ? ""
                : " It asked for %s less, which is internal fragmentation.".formatted(words.size(block.rounding()));
        return "%s %s %s%s.%s"
                .formatted(
                        block.name(),
                        block.reserved() ? "keeps for good" : "takes",
                        words.the("block", block.extent()),
                        unsplit(allocate),
                        waste);
    }

    private String free(PoolEvent.Free free) {
        Block block = free.block();
        boolean merges = !cache.holding(block.offset())
                .withFreeNeighbours(block.extent())
                .equals(block.extent());
        return "%s %s %s, which stays in the cache. %s"
                .formatted(
                        words.asker(block.name()),
                        free.outgrown() ? "has been copied, and frees" : "frees",
                        words.the("block", block.extent()),
                        merges ? "A free block lies next to it." : kept(block.extent()));
    }

    private String resize(PoolEvent.Resize resize) {
        return "%s now asks for %s, which still fits %s, so it keeps all of that, as a resized tensor does."
                .formatted(
                        resize.block().name(),
                        words.size(resize.block().requested()),
                        words.the("block", resize.extent()));
    }

    /** Why a block is larger than its rounded request, after a comma, or nothing. */
    String unsplit(PoolEvent.Allocate allocate) {
        long remainder =
                allocate.block().size() - cache.blockSizeFor(allocate.block().requested());
        if (remainder <= 0) {
            return "";
        }
        return CacheRules.splits(cache.holding(allocate.block().offset()).pool().kind(), remainder)
                ? ", as recorded"
                : ", unsplit, since a remainder of %s could serve no large request".formatted(words.size(remainder));
    }

    /** "merges with …, into …". */
    String merges(CachingEvent.Coalesce merge) {
        boolean below = merge.extent().offset() < merge.freed().offset();
        boolean above = merge.extent().end() > merge.freed().end();
        return "merges with %s, into %s"
                .formatted(
                        below && above
                                ? "both its free neighbours"
                                : below ? "the free block before it" : "the free block after it",
                        words.the("block", merge.extent()));
    }

    /** What becomes of the segment of a free block that merges no further. */
    String kept(Extent hole) {
        CachedSegment segment = cache.holding(hole.offset());
        if (segment.isIdle()) {
            return "Its segment is now wholly free, but stays reserved.";
        }
        int users = segment.pieces().blockCount();
        return "The segment cannot go back to the card while %s in it."
                .formatted(
                        users <= Phrases.MOST_NAMED
                                ? Phrases.clause(
                                                segment.pieces().blocks().stream()
                                                        .map(Block::name)
                                                        .toList(),
                                                "is",
                                                "are")
                                        .orElseThrow()
                                : Counts.of(users, "block") + " are");
    }

    String unpredicted(CachingEvent.Unpredicted surprise) {
        return "The rules would %s, but the recording puts %s at %s."
                .formatted(
                        surprise.expected()
                                .map(hole -> "take " + words.the("free block", hole))
                                .orElse("take the front of a new segment"),
                        surprise.name(),
                        words.address(surprise.extent().offset()));
    }

    String flush(CachingEvent.Flush flush) {
        String cause = flush.cardFull()
                ? "The card has only %s free, so the cache".formatted(words.size(cache.cardFreeBytes()))
                : "The cache";
        if (flush.cardFull() && cache.cardFreeBytes() == 0) {
            cause = "The card is full, so the cache";
        }
        return flush.segments() == 0
                ? cause + " looks for wholly free segments to give back, but has none."
                : "%s gives back %s%s."
                        .formatted(
                                cause,
                                idleSegments(flush.segments(), flush.bytes()),
                                flush.cardFull() ? ", and will ask again" : "");
    }

    String idleSegments(int count, long bytes) {
        return count == 1
                ? "one wholly free segment of " + words.size(bytes)
                : "%s, %s in all".formatted(Counts.of(count, "wholly free segment"), words.size(bytes));
    }

    private String whyMissed(CachingEvent.Miss miss) {
        CachedMemory cached = CachedMemory.of(cache, miss.pool());
        String own = cached.ownBlocks() == 0
                ? "There is no free block in %s.".formatted(CacheWords.pool(miss.pool()))
                : "The largest free block in %s is %s, too small for %s."
                        .formatted(CacheWords.pool(miss.pool()), words.size(cached.ownLargest()), miss.name());
        return own
                + cache.cachedSegments().stream()
                        .filter(segment -> segment.pieces().largestHole() >= miss.rounded())
                        .findFirst()
                        .map(segment -> " One in %s would fit, but pools do not share."
                                .formatted(CacheWords.pool(segment.pool())))
                        .orElse("");
    }

    private String whichSegment(CachingEvent.Miss miss) {
        if (miss.pool().kind() == BlockPool.Kind.SMALL) {
            return "A small request asks the card for a segment of 2M.";
        }
        return miss.rounded() < CacheRules.SHARING_REQUEST
                ? "A large request under 10M asks the card for a segment of 20M."
                : "From 10M up, the card is asked for the size rounded up to a multiple of 2M: %s."
                        .formatted(words.size(miss.segmentSize()));
    }

    private String cut(CachingEvent.Cut cut) {
        long remainder = cut.extent().size() - cut.part().size();
        BlockPool.Kind kind = cache.holding(cut.extent().offset()).pool().kind();
        if (cut.part().offset() > cut.extent().offset() || !CacheRules.splits(kind, remainder)) {
            return "As recorded, %s is split out of %s."
                    .formatted(words.the("block", cut.part()), words.the("one", cut.extent()));
        }
        return "Taking %s from the front of %s leaves %s. That is %s, so it is split off and stays free."
                .formatted(
                        words.size(cut.part().size()),
                        words.the("block", cut.extent()),
                        words.size(remainder),
                        kind == BlockPool.Kind.SMALL ? "at least 512 bytes" : "more than 1M");
    }

    private String amount(long bytes) {
        return bytes == 0 ? "nothing" : words.size(bytes);
    }
}
