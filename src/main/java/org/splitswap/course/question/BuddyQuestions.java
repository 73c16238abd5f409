package org.splitswap.course.question;

import java.util.Optional;
import org.splitswap.runtime.memory.buddy.BuddyEvent;

/** The buddy allocator's questions. */
final class BuddyQuestions implements AllocatorQuestions {
    @Override
    public Question place(Facts.RunPosition position) {
        return PoolQuestions.place(position);
    }

    @Override
    public Question size(Facts.RunPosition position) {
        return PoolQuestions.size(position);
    }

    @Override
    public Question fits(Facts.RunPosition position) {
        return PoolQuestions.fits(position);
    }

    @Override
    public Question merge(Facts.RunPosition position) {
        return PoolQuestions.merge(position);
    }

    @Override
    public Question fragmentation(Facts.RunPosition position) {
        return PoolQuestions.fragmentation(position);
    }

    @Override
    public Optional<Question> at(Facts.RunPosition position) {
        return position.event() instanceof BuddyEvent.BuddyTest
                ? Optional.of(merge(position))
                : AllocatorQuestions.super.at(position);
    }
}
