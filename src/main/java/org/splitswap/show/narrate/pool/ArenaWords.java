package org.splitswap.show.narrate.pool;

import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.arena.ArenaEvent;
import org.splitswap.runtime.memory.arena.ArenaState;

/** An arena's words. */
public record ArenaWords(ArenaState pool) implements PoolWords {
    @Override
    public String opening() {
        return "The %s arena has its pointer at %s. Each block starts at the pointer and bumps it up, and memory comes back only when every block is free."
                .formatted(notation().sized(pool.layout().size()), pointer());
    }

    @Override
    public String sentence(PoolEvent event, Run run, int step) {
        if (event instanceof PoolEvent.Allocate allocate) {
            return "%s %s.%s"
                    .formatted(
                            allocate.block().name(),
                            takes(allocate.block()),
                            CommonSentences.waste(allocate.block(), notation()));
        }
        if (event instanceof ArenaEvent.SkipRest skip) {
            return "Only %s is left of this segment, and %s needs %s. No block lies in two segments, so the pointer skips to %s."
                    .formatted(size(skip.extent().size()), skip.name(), size(skip.needs()), pointer());
        }
        if (event instanceof PoolEvent.Free free) {
            return frees(free)
                    + (pool.liveBlocks() == 0
                            ? ". That was the last block in use."
                            : ", but an arena cannot reuse that while %s.".formatted(inUse()));
        }
        if (event instanceof ArenaEvent.Rewind rewind) {
            return "No block is in use, so " + resets(rewind);
        }
        return event instanceof PoolEvent.Resize resize ? resize(resize) : CommonSentences.of(event, pool);
    }

    @Override
    public String caption(Run run, Step step) {
        PoolEvent first = step.first(PoolEvent.class).orElseThrow();
        Optional<PoolEvent.Allocate> allocate = step.first(PoolEvent.Allocate.class);
        if (allocate.isPresent()) {
            Block block = allocate.get().block();
            return "%s.%s It %s.%s"
                    .formatted(
                            CommonSentences.asks(block.name(), block.requested(), pool.layout()),
                            step.first(ArenaEvent.SkipRest.class)
                                    .map(skip -> " The pointer skips the last %s of its segment, which is too little."
                                            .formatted(size(skip.extent().size())))
                                    .orElse(""),
                            takes(block),
                            step.first(PoolEvent.Free.class)
                                    .filter(PoolEvent.Free::outgrown)
                                    .map(old -> " Its old %s cannot be reused until the arena is reset."
                                            .formatted(size(old.extent().size())))
                                    .orElse(""));
        }
        Optional<ArenaEvent.Rewind> rewind = step.first(ArenaEvent.Rewind.class);
        return rewind.isPresent() && first instanceof PoolEvent.Free free
                ? frees(free) + ". That was the last, so " + resets(rewind.get())
                : sentence(first, run, step.number());
    }

    @Override
    public String whyNoFit(String name, NoFit noFit) {
        if (noFit.reason() != NoFit.Reason.SCATTERED) {
            return FailureSentences.reason(name, noFit, pool.layout());
        }
        long beyond = pool.layout().size() - pool.pointer();
        if (beyond >= noFit.blockSize()) {
            return "%s needs %s, and the %s beyond the pointer lies in two segments, with at most %s in either."
                    .formatted(name, size(noFit.blockSize()), size(beyond), size(noFit.largestFree()));
        }
        return "%s needs %s, and %s is left beyond the pointer. %s below it is free, but an arena cannot reuse that while %s; freeing %s would reset it."
                .formatted(
                        name,
                        size(noFit.blockSize()),
                        beyond == 0 ? "nothing" : "only " + size(beyond),
                        size(pool.deadBytes()),
                        inUse(),
                        pool.liveBlocks() == 1 ? "that" : "those");
    }

    private String takes(Block block) {
        return "%s %s, at the pointer, with no search, and the pointer moves up to %s"
                .formatted(
                        block.reserved() ? "reserves" : "takes",
                        notation().the(block.extent()),
                        notation().address(block.extent().end()));
    }

    private String frees(PoolEvent.Free free) {
        return "%s %s %s"
                .formatted(
                        free.block().name(),
                        free.outgrown() ? "is now in its new block, and frees" : "frees",
                        notation().the(free.extent()));
    }

    private String resets(ArenaEvent.Rewind rewind) {
        return "the arena is reset: the pointer goes back from %s to %s, and all %s can be used again."
                .formatted(
                        notation().address(rewind.extent().end()),
                        notation().address(0),
                        size(rewind.extent().size()));
    }

    private String resize(PoolEvent.Resize resize) {
        Block block = resize.block();
        String asks = "%s now asks for %s".formatted(block.name(), size(block.requested()));
        long growth = block.size() - resize.before().size();
        if (growth == 0) {
            return CommonSentences.of(resize, pool);
        }
        return growth > 0
                ? "%s. It lies just below the pointer, so it grows in place, and the pointer moves up to %s."
                        .formatted(asks, pointer())
                : "%s, so it shrinks in place. The %s that it gives up cannot be reused until the arena is reset."
                        .formatted(asks, size(-growth));
    }

    private String inUse() {
        return pool.liveBlocks() > Phrases.MOST_NAMED
                ? Counts.format(pool.liveBlocks()) + " blocks are in use"
                : Phrases.clause(pool.blocks().stream().map(Block::name).toList(), "is in use", "are in use")
                        .orElse("any block is in use");
    }

    private String pointer() {
        return notation().address(pool.pointer());
    }

    private String size(long bytes) {
        return notation().size(bytes);
    }

    private Notation notation() {
        return Notation.of(pool.layout());
    }
}
