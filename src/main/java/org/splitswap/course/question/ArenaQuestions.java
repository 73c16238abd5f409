package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.arena.ArenaState;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;

/** An arena's questions: where a block goes, and whether a free gives anything back. */
final class ArenaQuestions implements AllocatorQuestions {
    @Override
    public Question place(Facts.RunPosition position) {
        Block block = position.event(PoolEvent.Allocate.class).block();
        int asked = CommonQuestions.roundUpBefore(position);
        ArenaState pool = (ArenaState) position.run().trace().stateAt(asked).pool();
        Notation notation = Notation.of(pool.layout());
        SortedMap<Long, String> byAddress = new TreeMap<>();
        byAddress.put(pool.layout().size() - block.size(), "An arena fills from the bottom up.");
        byAddress.put(0L, "The pointer goes back to the start only when every block is free.");
        pool.holes().stream()
                .filter(hole -> hole.end() <= pool.pointer() && hole.size() >= block.size())
                .findFirst()
                .ifPresent(
                        hole -> byAddress.put(
                                hole.offset(),
                                "First fit would use that hole. An arena keeps no free list, and never looks below its pointer."));
        byAddress.put(pool.pointer(), "That is the pointer, but too little is left of its segment.");
        byAddress.put(block.offset(), new Narrator(position.run()).sentenceAt(position.cursor()));
        Map<String, String> reasons = new LinkedHashMap<>();
        byAddress.forEach((address, reason) -> reasons.put("At " + notation.address(address), reason));
        Choice choice = new Choice(
                "%s needs %s. Where does the arena put it?".formatted(block.name(), notation.size(block.size())),
                new Question.Stops(asked, position.cursor()),
                reasons,
                "At " + notation.address(block.offset()));
        return HoleChoice.ofHoles(
                choice,
                pool,
                hole -> choice.judge(
                        "At " + notation.address(hole.contains(block.offset()) ? block.offset() : hole.offset()),
                        () -> hole.offset() < pool.pointer()
                                ? "An arena keeps no free list, and never looks below its pointer."
                                : "An arena fills from the bottom up."));
    }

    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        if (!(position.event() instanceof PoolEvent.Free free) || free.outgrown()) {
            return AllocatorQuestions.super.at(position);
        }
        boolean resets = ((ArenaState) position.pool()).liveBlocks() == 0;
        int revealed = Math.min(position.run().trace().last(), position.cursor() + (resets ? 1 : 0));
        String reason = new Narrator(position.run()).sentenceAt(revealed);
        Map<String, String> reasons = new LinkedHashMap<>();
        List.of("Yes", "No").forEach(answer -> reasons.put(answer, reason));
        return Optional.of(new Choice(
                "%s is about to be freed. Can the next request use its memory?"
                        .formatted(free.block().name()),
                new Question.Stops(position.cursor() - 1, revealed),
                reasons,
                resets ? "Yes" : "No"));
    }
}
