package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.OutOfMemorySentences;
import org.splitswap.show.narrate.pool.Notation;

/** Questions that hold under any allocator. Their reasons are the allocator's own sentences. */
final class CommonQuestions {
    private CommonQuestions() {}

    static Question size(Facts.RunPosition position) {
        PoolEvent.RoundUp request = position.request();
        Notation notation = Notation.of(position.run().layout());
        int asked = roundUpBefore(position);
        Narrator narrator = new Narrator(position.run());
        String reason = narrator.sentenceAt(asked)
                + (position.event() instanceof PoolEvent.Allocate ? " " + narrator.sentenceAt(position.cursor()) : "");
        return new Choice.Amounts(request.blockSize(), reason)
                .or(request.requested(), reason)
                .or(Sizes.ceilPowerOfTwo(request.requested()), "A buddy allocator would round it to that. " + reason)
                .or(2 * request.blockSize(), reason)
                .ask(
                        "%s will ask for %s. How large a block does it need?"
                                .formatted(request.name(), notation.size(request.requested())),
                        new Question.Stops(asked - 1, position.cursor()),
                        notation::size);
    }

    static Question fits(Facts.RunPosition position) {
        PoolEvent.RoundUp request = position.request();
        Trace<RunState> trace = position.run().trace();
        Notation notation = Notation.of(position.run().layout());
        int asked = roundUpBefore(position);
        int outcome = outcomeOf(position);
        String reason = trace.get(outcome).event() instanceof PoolEvent.OutOfMemory full
                ? OutOfMemorySentences.reason(
                        full.name(), full.noFit(), trace.stateAt(outcome).pool())
                : new Narrator(position.run()).sentenceAt(outcome);
        Map<String, String> reasons = new LinkedHashMap<>();
        List.of("Yes", "No").forEach(answer -> reasons.put(answer, reason));
        return new Choice(
                "%s asks for %s, and %s is free. Does it get its memory?"
                        .formatted(
                                request.name(),
                                notation.size(request.requested()),
                                notation.size(trace.stateAt(asked).pool().freeBytes())),
                new Question.Stops(asked, outcome),
                reasons,
                trace.get(outcome).event() instanceof PoolEvent.OutOfMemory ? "No" : "Yes");
    }

    static Question fragmentation(Facts.RunPosition position) {
        Trace<RunState> trace = position.run().trace();
        int step = trace.stepAt(position.cursor());
        PoolView pool = trace.stateAt(trace.endOfStep(step)).pool();
        Notation notation = Notation.of(pool.layout());
        double share = pool.commonFragmentation();
        String reason = pool.freeBytes() == 0
                ? "Nothing is free, so nothing is scattered."
                : "It is 1 − largest free / total free, which is 1 − %s / %s."
                        .formatted(notation.size(pool.largestFree()), notation.size(pool.freeBytes()));
        Map<String, String> reasons = new LinkedHashMap<>();
        DoubleStream.of(0, 0.5, share, 1 - share)
                .sorted()
                .forEach(choice -> reasons.put(Counts.percent(choice), reason));
        return new Choice(
                "How much external fragmentation will there be after '%s'?"
                        .formatted(new Narrator(position.run()).heading(step)),
                new Question.Stops(trace.endOfStep(step - 1), trace.endOfStep(step)),
                reasons,
                Counts.percent(share));
    }

    /** The event that settles a request. A failure does not, if the pool goes on to defragment for it. */
    static int outcomeOf(Facts.RunPosition position) {
        Trace<RunState> trace = position.run().trace();
        int first = trace.next(
                        roundUpBefore(position),
                        event -> event instanceof PoolEvent.Allocate || event instanceof PoolEvent.OutOfMemory)
                .orElseThrow();
        boolean retried = first < trace.last()
                && trace.get(first + 1).event() instanceof PoolEvent.Defrag plan
                && plan.trigger() == PoolEvent.Trigger.SCATTERED
                && trace.get(first).event() instanceof PoolEvent.OutOfMemory;
        return retried ? trace.next(first, PoolEvent.Allocate.class::isInstance).orElse(first) : first;
    }

    static int roundUpBefore(Facts.RunPosition position) {
        return position.run()
                .trace()
                .latest(position.cursor(), PoolEvent.RoundUp.class::isInstance)
                .orElseThrow();
    }
}
