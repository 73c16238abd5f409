package org.splitswap.show.narrate;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.MoveSentences;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.Step;

/** Sums up one operation on the pool, with all the splits, merges and moves that it sets off. */
record PoolCaption(Run run, Step step) {
    String text() {
        Event first = step.events().get(0);
        if (first instanceof PoolEvent.RoundUp) {
            return granted(step.first(PoolEvent.Allocate.class).orElseThrow());
        }
        if (first instanceof PoolEvent.Free free) {
            return freed(free.block());
        }
        if (first instanceof PoolEvent.Defrag plan && plan.gains()) {
            return "Defragmenting " + gain(plan) + ".";
        }
        if (first instanceof PoolEvent.Resize resize && thresholdPassed().isPresent()) {
            return "%s shrinks in place from %s to %s. %s"
                    .formatted(
                            resize.block().name(),
                            notation().size(resize.before().size()),
                            notation().size(resize.block().size()),
                            thresholdPassed().get());
        }
        return first instanceof PoolEvent change ? sentences().of(change) : new TaskCaption(run, step).text();
    }

    private String granted(PoolEvent.Allocate allocate) {
        Block block = allocate.block();
        Optional<PoolEvent.Free> outgrown = step.first(PoolEvent.Free.class);
        Optional<PoolEvent.Defrag> cure = step.all(PoolEvent.Defrag.class)
                .filter(plan -> plan.trigger() == PoolEvent.Trigger.SCATTERED)
                .findFirst();
        String asks = "%s %s %s%s"
                .formatted(
                        block.name(),
                        outgrown.isPresent() ? "now asks for" : "asks for",
                        notation().size(block.requested()),
                        block.rounding() == 0 ? "" : rounded(block));
        String after = cure.map(
                        plan -> ", which fits only after defragmenting makes " + Counts.of(plan.moves(), "move"))
                .orElse("");
        if (outgrown.isPresent()) {
            return "%s%s, and is copied to %s. %s"
                    .formatted(
                            asks,
                            after,
                            notation().the(block.extent()),
                            thresholdPassed()
                                    .orElseGet(() -> "That frees %s%s."
                                            .formatted(
                                                    notation()
                                                            .the(outgrown.get().extent()),
                                                    merges())));
        }
        String verb = block.reserved() ? "reserves" : "takes";
        Extent found = new Extent(block.offset() & -allocate.hole(), allocate.hole());
        return allocate.splits() == 0
                ? "%s%s. A block of just that size is free, so %s %s the one at %s and nothing splits."
                        .formatted(
                                asks,
                                after,
                                block.name(),
                                verb,
                                notation().address(block.offset())
                                        + (sentences().headOfList().isEmpty()
                                                ? ""
                                                : sentences().headOfList() + ","))
                : "%s%s. No free block is that size, so %s splits %s, and %s %s %s."
                        .formatted(
                                asks,
                                after,
                                notation().the(found),
                                Phrases.times(allocate.splits()),
                                block.name(),
                                verb,
                                notation().the(block.extent()));
    }

    private String freed(Block block) {
        return "%s frees %s%s. %s"
                .formatted(
                        block.name(),
                        notation().the(block.extent()),
                        merges(),
                        thresholdPassed()
                                .orElseGet(() -> whyMergingStops() + sentences().joinsList()));
    }

    /** The merges that follow a free. Those of defragmenting follow no buddy test, and do not count. */
    private String merges() {
        List<Extent> tested = tests().stream().map(BuddyEvent.BuddyTest::extent).toList();
        return tested.size() < 2
                ? ""
                : ", which merges %s, into %s"
                        .formatted(Phrases.times(tested.size() - 1), notation().the(tested.get(tested.size() - 1)));
    }

    private String whyMergingStops() {
        List<BuddyEvent.BuddyTest> tests = tests();
        BuddyEvent.BuddyTest last = tests.get(tests.size() - 1);
        Extent buddy = last.extent().buddy();
        BuddyState pool = (BuddyState) step.after().pool();
        String stops = tests.size() == 1 ? "It cannot merge" : "Merging stops there";
        if (last.verdict() == BuddyEvent.Verdict.ROOT) {
            return last.extent().size() == pool.layout().size()
                    ? "That is the whole pool."
                    : stops + ", because a root has no buddy.";
        }
        return pool.subtreeAt(buddy)
                .block()
                .map(user -> "%s, because %s is using its buddy at %s."
                        .formatted(stops, user.name(), notation().address(buddy.offset())))
                .orElse("%s, because its buddy at %s is split and partly in use."
                        .formatted(stops, notation().address(buddy.offset())));
    }

    private List<BuddyEvent.BuddyTest> tests() {
        return step.all(BuddyEvent.BuddyTest.class).toList();
    }

    private Optional<String> thresholdPassed() {
        return step.all(PoolEvent.Defrag.class)
                .filter(plan -> plan.trigger() == PoolEvent.Trigger.THRESHOLD && plan.gains())
                .findFirst()
                .map(plan -> "The share recoverable by compaction is then %s, past the threshold, so defragmenting %s."
                        .formatted(Counts.percent(plan.fragmentation()), gain(plan)));
    }

    private String rounded(Block block) {
        return ", %srounded up to %s"
                .formatted(
                        run.layout().conventions().header() > 0 ? "which with its header is " : "",
                        new BuddyNotation(run.layout()).sizeAndOrder(block.size()));
    }

    private String gain(PoolEvent.Defrag plan) {
        return MoveSentences.gain(plan, notation());
    }

    private PoolSentences sentences() {
        return new PoolSentences((BuddyState) step.after().pool());
    }

    private Notation notation() {
        return Notation.of(run.layout());
    }
}
