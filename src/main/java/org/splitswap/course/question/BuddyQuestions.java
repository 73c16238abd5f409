package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.OutOfMemorySentences;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.Notation;

/** The buddy allocator's questions. Each takes the event that it is about. */
final class BuddyQuestions implements AllocatorQuestions {
    @Override
    public Question place(Facts.RunPosition position) {
        int asked = CommonQuestions.roundUpBefore(position);
        return new Placement(
                position.event(PoolEvent.Allocate.class).block(),
                (BuddyState) position.run().trace().stateAt(asked).pool(),
                new Question.Stops(asked, position.cursor()));
    }

    @Override
    public Question size(Facts.RunPosition position) {
        PoolEvent.RoundUp request = position.request();
        PoolLayout layout = position.run().layout();
        Notation notation = position.notation();
        long block = request.blockSize();
        long needs =
                PoolLayout.roundUp(request.requested(), layout.conventions().align())
                        + layout.conventions().header();
        long power = Sizes.ceilPowerOfTwo(needs);
        String added = needs == request.requested()
                ? ""
                : CommonSentences.asks(request.name(), request.requested(), layout) + ". ";
        String tooSmall =
                "No block is smaller than the pool's minimum of %s.".formatted(notation.size(layout.minBlock()));
        return new Choice.Amounts(
                        block, block > power ? tooSmall : added + "That is the smallest power of two that holds it.")
                .or(power, tooSmall)
                .or(
                        Math.max(1, power / 2),
                        added
                                + "That is a power of two, but %s does not fit in it. Requests round up, however near the one below is."
                                        .formatted(notation.size(needs)))
                .or(
                        request.requested(),
                        added.isEmpty()
                                ? "Halving only ever makes powers of two, so there is no block of just that size."
                                : added + "So that is too little.")
                .or(2 * block, "That would hold it, but so does half of that. The pool halves for as long as it can.")
                .ask(
                        "%s will ask for %s. How large a block does it %s?"
                                .formatted(
                                        request.name(),
                                        notation.size(request.requested()),
                                        position.run()
                                                                .trace()
                                                                .get(CommonQuestions.outcomeOf(position))
                                                                .event()
                                                        instanceof PoolEvent.Allocate
                                                ? "get"
                                                : "need"),
                        new Question.Stops(CommonQuestions.roundUpBefore(position) - 1, position.cursor()),
                        notation::size);
    }

    @Override
    public Question fits(Facts.RunPosition position) {
        PoolEvent.RoundUp request = position.request();
        Trace<RunState> trace = position.run().trace();
        int asked = CommonQuestions.roundUpBefore(position);
        int outcome = CommonQuestions.outcomeOf(position);
        BuddyState pool = (BuddyState) trace.stateAt(asked).pool();
        Notation notation = position.notation();
        Optional<String> failure = trace.get(outcome).event() instanceof PoolEvent.OutOfMemory full
                ? Optional.of(OutOfMemorySentences.reason(full.name(), full.noFit(), pool))
                : Optional.empty();
        String reason = failure.orElse(
                pool.largestFree() < request.blockSize()
                        ? "The largest free block is only %s, but this pool defragments when that makes room."
                                .formatted(notation.size(pool.largestFree()))
                        : "The largest free block is %s, which holds %s."
                                .formatted(notation.size(pool.largestFree()), notation.aBlock(request.blockSize())));
        Map<String, String> reasons = new LinkedHashMap<>();
        List.of("Yes", "No").forEach(answer -> reasons.put(answer, reason));
        return new Choice(
                "%s asks for %s, and %s is free. Does it get its memory?"
                        .formatted(request.name(), notation.size(request.requested()), notation.size(pool.freeBytes())),
                new Question.Stops(asked, outcome),
                reasons,
                failure.isPresent() ? "No" : "Yes");
    }

    @Override
    public Question merge(Facts.RunPosition position) {
        BuddyEvent.BuddyTest test = position.event(BuddyEvent.BuddyTest.class);
        Extent own = test.extent();
        Notation notation = position.notation();
        boolean merges = test.verdict() == BuddyEvent.Verdict.FREE;
        String verdict = new Narrator(position.run()).sentenceAt(position.cursor());
        LongFunction<String> with = offset -> "Yes, with the block at " + notation.address(offset);
        Map<String, String> reasons = new LinkedHashMap<>();
        LongStream.of(own.offset() - own.size(), own.end())
                .filter(offset -> offset >= 0
                        && offset + own.size() <= position.run().layout().size())
                .forEach(offset -> reasons.put(
                        with.apply(offset),
                        offset == own.buddy().offset() || test.verdict() == BuddyEvent.Verdict.ROOT
                                ? verdict
                                : "The block at %s is a neighbour, but the two were never one block. The buddy is at %s."
                                        .formatted(
                                                notation.address(offset),
                                                new BuddyNotation(notation.layout()).xor(own))));
        reasons.put("No", verdict);
        return new Choice(
                "The %s block at %s is free. Does it merge?"
                        .formatted(notation.sized(own.size()), notation.address(own.offset())),
                new Question.Stops(position.cursor() - 1, position.cursor() + (merges ? 1 : 0)),
                reasons,
                merges ? with.apply(own.buddy().offset()) : "No");
    }

    @Override
    public Question fragmentation(Facts.RunPosition position) {
        Trace<RunState> trace = position.run().trace();
        int step = trace.stepAt(position.cursor());
        BuddyState pool = (BuddyState) trace.stateAt(trace.endOfStep(step)).pool();
        Notation notation = position.notation();
        long best = pool.bestFree();
        String sum = best == 0
                ? "Nothing is free, so there is nothing to gather."
                : "%s is free, which at best makes %s. The largest free block is %s. External fragmentation, which sets that against all that is free, is %s."
                        .formatted(
                                notation.size(pool.freeBytes()),
                                notation.aBlock(best),
                                notation.size(pool.largestFree()),
                                Counts.percent(pool.commonFragmentation()));
        Map<String, String> reasons = new LinkedHashMap<>();
        DoubleStream.of(0, 0.5, 0.75, 0.875, pool.fragmentation())
                .sorted()
                .forEach(share -> reasons.put(
                        Counts.percent(share),
                        share == pool.fragmentation() || best == 0
                                ? sum
                                : "That would mean a largest free block of %s. %s"
                                        .formatted(notation.size((long) (best * (1 - share))), sum)));
        return new Choice(
                "What share will be recoverable by compaction after '%s'?"
                        .formatted(new Narrator(position.run()).heading(step)),
                new Question.Stops(trace.endOfStep(step - 1), trace.endOfStep(step)),
                reasons,
                Counts.percent(pool.fragmentation()));
    }

    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        return position.event() instanceof BuddyEvent.BuddyTest
                ? Optional.of(merge(position))
                : AllocatorQuestions.super.at(position);
    }
}
