package org.splitswap.course.question;

import java.util.NoSuchElementException;
import java.util.Optional;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;

/**
 * What one family of allocators asks. Each question takes the event that it is about, and throws
 * {@link NoSuchElementException} at any other.
 */
interface AllocatorQuestions {
    static AllocatorQuestions of(Run run) {
        return switch (run.layout().allocator()) {
            case BUDDY -> new BuddyQuestions();

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> new FitQuestions();

            case ARENA -> new ArenaQuestions();

            case SLAB -> new SlabQuestions();

            case TLSF -> new TlsfQuestions();

            case PYTORCH -> new CacheQuestions();
        };
    }

    /** Where a request will go, at its {@code allocate}. */
    Question place(Facts.RunPosition position);

    /** How large a block a request gets. */
    default Question size(Facts.RunPosition position) {
        return CommonQuestions.size(position);
    }

    /** Whether a request gets its memory. */
    default Question fits(Facts.RunPosition position) {
        return CommonQuestions.fits(position);
    }

    /** What a freed block merges with. */
    default Question merge(Facts.RunPosition position) {
        throw new NoSuchElementException();
    }

    /** How fragmented a step leaves the pool. */
    default Question fragmentation(Facts.RunPosition position) {
        return CommonQuestions.fragmentation(position);
    }

    /** What a run asks at an event when no lesson chooses, if anything. */
    default Optional<Question> at(Facts.RunPosition position) {
        if (position.event() instanceof PoolEvent.Allocate) {
            return Optional.of(place(position));
        }
        return position.event() instanceof PoolEvent.OutOfMemory ? Optional.of(fits(position)) : Optional.empty();
    }
}
