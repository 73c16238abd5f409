package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabCache;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.SlabWords;

/** The slab allocator's questions. */
final class SlabQuestions implements AllocatorQuestions {
    private static final String NEW_SLAB = "A new slab";
    private static final String OWN_PAGES = "The buddy pool, with no slab";

    @Override
    public Question place(Facts.RunPosition position) {
        Block block = position.event(PoolEvent.Allocate.class).block();
        int asked = CommonQuestions.roundUpBefore(position);
        SlabState pool = (SlabState) position.run().trace().stateAt(asked).pool();
        Notation notation = Notation.of(pool.layout());
        Narrator narrator = new Narrator(position.run());
        boolean isObject = pool.classes().isObject(block.size());
        String why = narrator.sentenceAt(isObject ? asked + 1 : asked);
        SlabCache own = pool.cache(block.size());
        SortedMap<Long, String> slabs = new TreeMap<>();
        own.partial().first(2).forEach(page -> slabs.put(page.offset(), why));
        own.empty().first().ifPresent(page -> slabs.put(page.offset(), why));
        pool.caches().stream()
                .filter(cache -> cache.objectSize() != block.size())
                .flatMap(cache -> cache.next().stream())
                .reduce((smaller, larger) -> larger)
                .ifPresent(page -> slabs.put(
                        page.offset(),
                        "It has a free object, but a slab serves only its own class. " + narrator.sentenceAt(asked)));
        LongFunction<String> named = offset ->
                Phrases.capitalised(new SlabWords(pool).the(pool.slabAt(offset).orElseThrow()));
        Map<String, String> reasons = new LinkedHashMap<>();
        slabs.forEach((offset, reason) -> reasons.put(named.apply(offset), reason));
        reasons.put(NEW_SLAB, why);
        reasons.put(
                OWN_PAGES, isObject ? "Only a request above half a page goes straight to the buddy pool. " + why : why);
        Choice choice = new Choice(
                "%s asks for %s. Where does its memory come from?"
                        .formatted(block.name(), notation.size(block.requested())),
                new Question.Stops(Math.max(Trace.START, asked - 1), position.cursor()),
                reasons,
                isObject ? own.next().map(page -> named.apply(page.offset())).orElse(NEW_SLAB) : OWN_PAGES);
        Question.Verdict fromPages = choice.judge(isObject ? NEW_SLAB : OWN_PAGES);
        return new HoleChoice(
                choice,
                place -> HoleChoice.isHole(place, pool.pages())
                        ? Optional.of(fromPages)
                        : pool.slabAt(place.offset())
                                .filter(slab -> place.end() <= slab.page().end())
                                .map(slab -> isReclaimedFor(block, slab)
                                        ? fromPages
                                        : choice.judge(
                                                named.apply(slab.page().offset()), () -> whyNot(slab, block) + why)));
    }

    /** Whether an empty slab of another class gives its page back, and the block then lies there. */
    private static boolean isReclaimedFor(Block block, Slab slab) {
        return slab.objectSize() != block.size()
                && (slab.page().contains(block.offset())
                        || block.extent().contains(slab.page().offset()));
    }

    private static String whyNot(Slab slab, Block block) {
        if (slab.objectSize() != block.size()) {
            return "A slab serves only its own class. ";
        }
        return slab.fill() == Slab.Fill.FULL ? "That slab is full. " : "";
    }

    /** At a test of the buddy pool. */
    @Override
    public Question merge(Facts.RunPosition position) {
        BuddyEvent.BuddyTest test = position.event(BuddyEvent.BuddyTest.class);
        boolean merges = test.verdict() == BuddyEvent.Verdict.FREE;
        return choice(
                "In the buddy pool, %s is free. Does it merge?"
                        .formatted(Notation.of(position.run().layout()).the(test.extent())),
                position,
                merges ? 1 : 0,
                List.of("Yes", "No"),
                merges ? 0 : 1);
    }

    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        if (position.event() instanceof PoolEvent.Free free) {
            return ((SlabState) position.pool())
                    .slabAt(free.extent().offset())
                    .map(slab -> choice(
                            "%s will free its object. What becomes of its slab?"
                                    .formatted(free.block().name()),
                            position,
                            0,
                            List.of(
                                    "It is on the partial list",
                                    "It is on the empty list",
                                    "Its page goes back to the buddy pool"),
                            slab.inUse() == 0 ? 1 : 0));
        }
        return position.event() instanceof BuddyEvent.BuddyTest
                ? Optional.of(merge(position))
                : AllocatorQuestions.super.at(position);
    }

    /** A question that is asked just before an event, whose sentence is the reason for every answer. */
    private static Question choice(
            String prompt, Facts.RunPosition position, int furtherEvents, List<String> answers, int right) {
        String reason = new Narrator(position.run()).sentenceAt(position.cursor());
        Map<String, String> reasons = new LinkedHashMap<>();
        answers.forEach(answer -> reasons.put(answer, reason));
        return new Choice(
                prompt,
                new Question.Stops(position.cursor() - 1, position.cursor() + furtherEvents),
                reasons,
                answers.get(right));
    }
}
