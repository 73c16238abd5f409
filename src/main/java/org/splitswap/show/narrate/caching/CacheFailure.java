package org.splitswap.show.narrate.caching;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.caching.CachedMemory;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.MemoryHolder;

/** Why a request failed, in the terms of PyTorch's own message, and what would have helped. */
final class CacheFailure {
    private final String name;
    private final NoFit noFit;
    private final CachingEvent.Refused refusal;
    private final CachingState cache;
    private final CacheWords words;

    /** {@code cache} is as it was when the request failed. A task's request is on stream 0, and is not made if it would fail. */
    CacheFailure(String name, NoFit noFit, CachingState cache) {
        this.name = name;
        this.noFit = noFit;
        this.cache = cache;
        words = new CacheWords(cache);
        long segmentSize = CacheRules.segmentSize(noFit.blockSize());
        refusal = cache.refusal()
                .filter(last -> last.segmentSize() == segmentSize)
                .orElseGet(() -> new CachingEvent.Refused(
                        BlockPool.of(0, noFit.blockSize()), segmentSize, cache.cardFreeBytes()));
    }

    String reason() {
        String tried = "%s tried to allocate %s%s"
                .formatted(
                        words.asker(name),
                        words.size(refusal.segmentSize()),
                        refusal.segmentSize() == noFit.requested()
                                ? ""
                                : ", the segment for its " + words.size(noFit.requested()));
        if (noFit.reason() == NoFit.Reason.ABOVE_MAX_BLOCK && cache.recording().isEmpty()) {
            return refusal.segmentSize() > cache.layout().size()
                    ? "%s, and the card's total capacity is only %s."
                            .formatted(tried, words.size(cache.layout().size()))
                    : "%s, and no buffer of the device may be larger than %s."
                            .formatted(tried, words.size(cache.layout().maxBlock()));
        }
        String free = refusal.cardFree() == 0 ? "nothing" : words.size(refusal.cardFree());
        String card = cache.recording().isPresent()
                ? "The card has %s free".formatted(free)
                : "Of the card's %s, %s is free"
                        .formatted(words.size(cache.layout().size()), free);
        return "%s. %s; %s is allocated, and %s is reserved but unallocated%s.%s%s"
                .formatted(
                        tried,
                        card,
                        words.size(cache.allocatedBytes()),
                        cache.cachedBytes() == 0 ? "nothing" : words.size(cache.cachedBytes()),
                        whyUnusable(),
                        holders(),
                        hint());
    }

    /** Cures that follow from the cache as it is. A larger card is found by replaying, elsewhere. */
    List<String> cures() {
        List<String> cures = new ArrayList<>();
        if (refusal.segmentSize() > cache.layout().maxBlock()
                && cache.recording().isEmpty()) {
            return cures;
        }
        List<CachedSegment> segments = cache.cachedSegments();
        segments.stream()
                .filter(segment -> segment.pool().kind() == refusal.pool().kind()
                        && segment.pool().stream() != refusal.pool().stream()
                        && segment.pieces().largestHole() >= noFit.blockSize())
                .findFirst()
                .ifPresent(segment -> cures.add(
                        "asking on stream %s, which has a free block that fits".formatted(segment.pool().stream())));
        long lacking = refusal.segmentSize() - refusal.cardFree() - cache.idleBytes();
        segments.stream()
                .filter(segment -> lacking > 0
                        && !segment.isIdle()
                        && segment.extent().size() >= lacking
                        && segment.pieces().blockCount() <= Phrases.MOST_NAMED)
                .sorted(Comparator.comparingLong(CachedSegment::allocatedBytes))
                .filter(segment -> segment.pieces().blocks().stream()
                        .noneMatch(block -> block.reserved() || block.name().equals(name)))
                .findFirst()
                .ifPresent(segment -> cures.add(freeing(segment)));
        if (cache.recording().isPresent() && lacking > 0) {
            cures.add("%s more on the card".formatted(words.size(lacking)));
        }
        return cures;
    }

    /** What PyTorch's own message ends with, where that could matter. */
    private String hint() {
        return cache.recording().isPresent()
                        && noFit.reason() == NoFit.Reason.NO_SEGMENT
                        && cache.cachedBytes() >= refusal.segmentSize()
                ? " For this external fragmentation PyTorch suggests expandable_segments:True."
                : "";
    }

    private String freeing(CachedSegment segment) {
        List<String> users = segment.pieces().blocks().stream()
                .map(block -> words.asker(block.name()))
                .toList();
        return "first freeing %s, whose %s keeps %s of the card"
                .formatted(
                        Phrases.and(users),
                        words.size(segment.allocatedBytes()),
                        words.size(segment.extent().size()));
    }

    private String whyUnusable() {
        CachedMemory cached = CachedMemory.of(cache, refusal.pool());
        List<String> parts = new ArrayList<>();
        if (cached.ownLargest() >= noFit.blockSize()) {
            return ". By the default rules a free block of %s would have served it, so this program ran with other settings or pools"
                    .formatted(words.size(cached.ownLargest()));
        }
        if (cached.own() > 0) {
            parts.add(share(cached.own())
                    + (cached.ownBlocks() == 1
                            ? "in one free block that is too small"
                            : "in %s of at most %s"
                                    .formatted(
                                            Counts.of(cached.ownBlocks(), "free block"),
                                            words.size(cached.ownLargest()))));
        }
        if (cached.otherKind() > 0) {
            parts.add(share(cached.otherKind())
                    + "kept for %s requests"
                            .formatted(refusal.pool().kind() == BlockPool.Kind.SMALL ? "large" : "small"));
        }
        if (cached.otherStreams() > 0) {
            parts.add(share(cached.otherStreams()) + "kept for other streams");
        }
        return parts.isEmpty() ? "" : ": " + Phrases.and(parts);
    }

    private String share(long bytes) {
        return bytes == cache.cachedBytes() ? "all " : words.size(bytes) + " ";
    }

    private String holders() {
        List<String> largest = cache.recording().isEmpty()
                ? List.of()
                : MemoryHolder.of(cache).stream()
                        .flatMap(holder -> holder.line().stream()
                                .map(line -> "%s (%s in %s)"
                                        .formatted(
                                                CacheWords.brief(line),
                                                words.size(holder.bytes()),
                                                Counts.of(holder.blocks(), "block"))))
                        .limit(2)
                        .toList();
        return largest.isEmpty()
                ? ""
                : " The %s the most: %s."
                        .formatted(largest.size() == 1 ? "line that holds" : "lines that hold", Phrases.and(largest));
    }
}
