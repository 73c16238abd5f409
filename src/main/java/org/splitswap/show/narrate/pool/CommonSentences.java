package org.splitswap.show.narrate.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/** Sentences for the events that all allocators have. They are true under any, so a family rewords only what it can say better. */
public final class CommonSentences {
    private CommonSentences() {}

    /** Any common event but a failure, given the pool after it. */
    public static String of(PoolEvent event, PoolView pool) {
        Notation notation = Notation.of(pool.layout());
        if (event instanceof PoolEvent.RoundUp request) {
            return roundUp(request, pool.layout());
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            Block block = allocate.block();
            return "%s %s %s.%s"
                    .formatted(
                            block.name(),
                            block.reserved() ? "reserves" : "takes",
                            notation.the(block.extent()),
                            waste(block, notation));
        }
        if (event instanceof PoolEvent.Free free) {
            return "%s %s %s."
                    .formatted(
                            free.block().name(),
                            free.outgrown() ? "is now in its new block, and gives back" : "gives back",
                            notation.the(free.extent()));
        }
        if (event instanceof PoolEvent.Resize resize) {
            return MoveSentences.resize(resize, notation);
        }
        if (event instanceof PoolEvent.Defrag plan) {
            return MoveSentences.defrag(plan, notation);
        }
        if (event instanceof PoolEvent.Moved moved) {
            return MoveSentences.moved(moved, notation);
        }
        return noChange(event, pool.layout()).orElseThrow();
    }

    /** The sentence of a step that never reaches the allocator, if this is one. */
    public static Optional<String> noChange(PoolEvent event, PoolLayout layout) {
        if (event instanceof PoolEvent.NothingToFree nothing) {
            return Optional.of(
                    "%s never got a block, because its request ran out of memory, so freeing it does nothing."
                            .formatted(nothing.name()));
        }
        if (event instanceof PoolEvent.AlreadyAllocated again) {
            return Optional.of(
                    "This step tries again for %s, but in this pool %s got its block the first time, so nothing happens."
                            .formatted(again.name(), again.name()));
        }
        if (event instanceof PoolEvent.NotOffered refusal) {
            String allocator = Phrases.capitalised(name(layout.allocator()));
            return Optional.of(
                    switch (refusal.service()) {
                        case DEFRAG ->
                            allocator + " never moves a block, so it cannot defragment (compact), and nothing happens.";
                        case EMPTY_CACHE -> allocator + " keeps no cache of segments to give back, so nothing happens.";
                    });
        }
        return Optional.empty();
    }

    /** A step in plain words: what a plan gained, or else the sentence of the event that settled it. */
    public static String caption(Step step) {
        PoolView pool = step.after().pool();
        if (step.events().get(0) instanceof PoolEvent.Defrag plan && plan.gains()) {
            return "Defragmenting " + MoveSentences.gain(plan, Notation.of(pool.layout())) + ".";
        }
        return of(
                step.<PoolEvent>first(PoolEvent.class)
                        .map(first -> step.first(PoolEvent.Allocate.class)
                                .map(PoolEvent.class::cast)
                                .orElse(first))
                        .orElseThrow(),
                pool);
    }

    /** What a sentence calls an allocator: "first fit", "the slab allocator". */
    public static String name(AllocatorKind allocator) {
        return switch (allocator) {
            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> allocator.word().replace('-', ' ');
            case BUDDY, SLAB -> "the " + allocator.word() + " allocator";
            case TLSF -> "TLSF";
            case ARENA -> "an arena";
            case PYTORCH -> "PyTorch's allocator";
        };
    }

    /** A sentence, after a space, on the bytes of a block that were not asked for; nothing if there are none. */
    public static String waste(Block block, Notation notation) {
        return block.rounding() == 0
                ? ""
                : " It asked for %s, so %s is internal fragmentation."
                        .formatted(notation.size(block.requested()), notation.size(block.rounding()));
    }

    /** "A asks for 100 B", and what the pool's header and alignments make of that, with no full stop. */
    public static String asks(String name, long requested, PoolLayout layout) {
        Notation notation = Notation.of(layout);
        Conventions conventions = layout.conventions();
        long aligned = PoolLayout.roundUp(requested, conventions.align());
        List<String> additions = new ArrayList<>();
        if (aligned > requested) {
            additions.add("rounded up to a multiple of " + notation.size(conventions.align()));
        }
        if (conventions.header() > 0) {
            additions.add("with a header of " + notation.size(conventions.header()));
        }
        if (layout.needs(requested) > aligned + conventions.header()) {
            additions.add("aligned to the device's " + notation.size(layout.deviceAlignment()));
        }
        String asks = name + " asks for " + notation.size(requested);
        return additions.isEmpty()
                ? asks
                : "%s; %s, that is %s"
                        .formatted(asks, String.join(" and ", additions), notation.size(layout.needs(requested)));
    }

    private static String roundUp(PoolEvent.RoundUp request, PoolLayout layout) {
        return asks(request.name(), request.requested(), layout)
                + (request.blockSize() > layout.needs(request.requested())
                        ? ", which is rounded up to " + Notation.of(layout).size(request.blockSize())
                        : "")
                + ".";
    }
}
