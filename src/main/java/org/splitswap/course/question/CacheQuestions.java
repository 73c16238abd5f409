package org.splitswap.course.question;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.caching.CacheWords;

/** Questions about PyTorch's cache. */
final class CacheQuestions implements AllocatorQuestions {
    private static final int MOST_BLOCKS = 3;

    @Override
    public Question place(Facts.RunPosition position) {
        Block block = position.event(PoolEvent.Allocate.class).block();
        int asked = CommonQuestions.roundUpBefore(position);
        CachingState before =
                (CachingState) position.run().trace().stateAt(asked).pool();
        CachingState after = (CachingState) position.pool();
        CacheWords words = new CacheWords(before);
        long rounded = before.blockSizeFor(block.requested());
        BlockPool pool = after.holding(block.offset()).pool();
        boolean fresh = since(asked, position).anyMatch(CachingEvent.NewSegment.class::isInstance);
        Optional<Extent> taken =
                fresh ? Optional.empty() : before.pieceAt(block.offset()).map(AddressMap.Piece::extent);
        String why = new Narrator(position.run()).sentenceAt(Math.min(asked + 1, position.cursor()));

        // The wrong blocks that tempt most are those nearest in size, whatever their pool.
        Stream<Extent> others =
                before.holes().stream().sorted(Comparator.comparingLong(hole -> Math.abs(hole.size() - rounded)));
        Map<String, String> reasons = new LinkedHashMap<>();
        Stream.concat(taken.stream(), others)
                .distinct()
                .limit(MOST_BLOCKS)
                .sorted(Comparator.comparingLong(Extent::offset))
                .forEach(hole -> reasons.put(
                        answer(hole, words),
                        taken.equals(Optional.of(hole)) ? why : whyNot(hole, pool, rounded, before) + why));
        long segmentSize = fresh ? after.segmentAt(block.offset()).size() : CacheRules.segmentSize(rounded);
        LongStream sizes = fresh
                ? LongStream.of(
                                segmentSize,
                                PoolLayout.roundUp(rounded, CacheRules.SMALL_SEGMENT),
                                CacheRules.SHARED_SEGMENT,
                                rounded)
                        .filter(size -> size >= rounded)
                : LongStream.of(segmentSize);
        sizes.sorted().forEach(size -> reasons.put(newSegment(size, words), why));
        Choice choice = new Choice(
                "%s asks for %s on stream %s. Where does its block come from?"
                        .formatted(block.name(), words.size(block.requested()), pool.stream()),
                new Question.Stops(asked, position.cursor()),
                reasons,
                taken.map(hole -> answer(hole, words)).orElse(newSegment(segmentSize, words)));
        return HoleChoice.ofHoles(
                choice,
                before,
                hole -> choice.judge(answer(hole, words), () -> whyNot(hole, pool, rounded, before) + why));
    }

    /** At a {@code free}, or at the merge that follows it. */
    @Override
    public Question merge(Facts.RunPosition position) {
        int freed = position.cursor() - (position.event() instanceof CachingEvent.Coalesce ? 1 : 0);
        Facts.RunPosition free = new Facts.RunPosition(position.run(), freed);
        Block block = free.event(PoolEvent.Free.class).block();
        CachingState cache = (CachingState) free.pool();
        CacheWords words = new CacheWords(cache);
        CachedSegment segment = cache.holding(block.offset());
        long merged = segment.withFreeNeighbours(block.extent()).size();
        int revealed = Math.min(position.run().trace().last(), freed + (merged > block.size() ? 1 : 0));
        String why = new Narrator(position.run()).sentenceAt(revealed);
        return new Choice.Amounts(merged, why)
                .or(block.size(), "Free neighbours in a segment always merge. " + why)
                .or(
                        segment.pieces().freeBytes(),
                        "That is all that is free in its segment, but only neighbours merge. " + why)
                .or(segment.extent().size(), "That is its whole segment, but other blocks are using that. " + why)
                .ask(
                        "%s is about to free %s. How large will the free block there be?"
                                .formatted(block.name(), words.the("block", block.extent())),
                        new Question.Stops(freed - 1, revealed),
                        words::size);
    }

    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        if (position.event() instanceof PoolEvent.Free free && !free.outgrown()) {
            return Optional.of(merge(position));
        }
        boolean unfair = position.event() instanceof PoolEvent.Allocate
                && since(CommonQuestions.roundUpBefore(position), position)
                        .anyMatch(CachingEvent.Unpredicted.class::isInstance);
        return unfair ? Optional.empty() : AllocatorQuestions.super.at(position);
    }

    private static Stream<Event> since(int cursor, Facts.RunPosition position) {
        return IntStream.range(cursor, position.cursor())
                .mapToObj(index -> position.run().trace().get(index).event());
    }

    private static String answer(Extent hole, CacheWords words) {
        return Phrases.capitalised(words.the("free block", hole));
    }

    private static String newSegment(long size, CacheWords words) {
        return "A new segment of " + words.size(size);
    }

    private static String whyNot(Extent hole, BlockPool pool, long rounded, CachingState cache) {
        BlockPool other = cache.holding(hole.offset()).pool();
        if (!other.equals(pool)) {
            return "That block belongs to %s. ".formatted(CacheWords.pool(other));
        }
        return hole.size() < rounded
                ? "That block is too small. "
                : "That block fits, but the smallest wins, and between equals the lowest. ";
    }
}
