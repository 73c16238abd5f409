package org.splitswap.show.narrate.caching;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;

/** Sums up the events of one step on PyTorch's cache, given the cache after them. */
final class CacheCaption {
    private final List<PoolEvent> events;
    private final CachingState cache;
    private final CacheWords words;
    private final CacheSentences sentences;

    CacheCaption(List<PoolEvent> events, CachingState after) {
        this.events = events;
        cache = after;
        words = new CacheWords(after);
        sentences = new CacheSentences(after);
    }

    /** Empty where the last event's sentence says it all. */
    Optional<String> text() {
        return first(PoolEvent.Allocate.class)
                .filter(this::isStillReserved)
                .map(this::granted)
                .or(() -> first(PoolEvent.Free.class)
                        .filter(this::isStillReserved)
                        .map(this::freed))
                .or(() -> first(CachingEvent.Flush.class).map(this::emptied))
                .or(this::released);
    }

    private boolean isStillReserved(PoolEvent.OnBlock event) {
        return cache.segmentHolding(event.extent().offset()).isPresent();
    }

    private String granted(PoolEvent.Allocate allocate) {
        CacheCaption before = new CacheCaption(events.subList(0, events.indexOf(allocate)), cache);
        Block block = allocate.block();
        Optional<PoolEvent.Free> outgrown = first(PoolEvent.Free.class).filter(PoolEvent.Free::outgrown);
        String asks = "%s %s %s."
                .formatted(
                        words.asker(block.name()),
                        outgrown.isPresent() ? "now asks for" : "asks for",
                        words.size(block.requested()));
        Optional<CachingEvent.Unpredicted> surprise = before.first(CachingEvent.Unpredicted.class);
        if (surprise.isPresent()) {
            return asks + " " + sentences.unpredicted(surprise.get());
        }
        String pool = CacheWords.pool(cache.holding(block.offset()).pool());
        String source = before.first(CachingEvent.NewSegment.class)
                .map(fresh -> "No free block in %s fits, so %s a new segment of %s"
                        .formatted(
                                pool,
                                before.first(CachingEvent.Flush.class)
                                        .map(flush -> "the cache makes room by giving back %s, and reserves"
                                                .formatted(sentences.idleSegments(flush.segments(), flush.bytes())))
                                        .orElse("the cache reserves"),
                                words.size(fresh.extent().size())))
                .orElseGet(() ->
                        "The smallest free block that fits in %s is %s".formatted(pool, words.size(allocate.hole())));
        if (before.first(CachingEvent.Mapped.class).isPresent()) {
            source = "An expandable segment grows for it. " + source;
        }
        String takes = allocate.hole() > block.size()
                ? "takes its front, at %s, and %s is split off"
                        .formatted(words.address(block.offset()), words.size(allocate.hole() - block.size()))
                : "takes all of it, at " + words.address(block.offset()) + sentences.unsplit(allocate);
        return "%s %s. %s %s.%s"
                .formatted(
                        asks,
                        source,
                        block.name(),
                        takes,
                        outgrown.map(old -> " It is copied there, and frees %s."
                                        .formatted(words.the("block", old.extent())))
                                .orElse(""));
    }

    private String freed(PoolEvent.Free free) {
        Optional<CachingEvent.Coalesce> merge = first(CachingEvent.Coalesce.class);
        return "%s frees %s%s. %s"
                .formatted(
                        words.asker(free.block().name()),
                        words.the("block", free.extent()),
                        merge.map(joined -> ", which " + sentences.merges(joined))
                                .orElse(""),
                        sentences.kept(free.extent()));
    }

    private String emptied(CachingEvent.Flush flush) {
        return sentences.flush(flush)
                + (cache.cachedBytes() == 0
                        ? ""
                        : " %s stays reserved but unallocated, since it shares segments with blocks in use."
                                .formatted(words.size(cache.cachedBytes())));
    }

    /** A recording does not say why its segments go back. */
    private Optional<String> released() {
        LongSummaryStatistics sizes = events.stream()
                .filter(CachingEvent.Release.class::isInstance)
                .mapToLong(event -> event.place().orElseThrow().size())
                .summaryStatistics();
        return sizes.getCount() < 2
                ? Optional.empty()
                : Optional.of("The cache gives back %s, which leaves %s reserved."
                        .formatted(
                                sentences.idleSegments((int) sizes.getCount(), sizes.getSum()),
                                words.size(cache.reservedBytes())));
    }

    private <E> Optional<E> first(Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
