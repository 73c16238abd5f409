package org.splitswap.course.question;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.buddy.Subtree;
import org.splitswap.show.narrate.pool.Notation;

/** Where will this block go? The answer is any address inside it. */
record Placement(Block block, BuddyState before, Stops stops) implements Question {
    @Override
    public String prompt() {
        return "%s needs %s. Click in the pool where it will go."
                .formatted(block.name(), notation().aBlock(block.size()));
    }

    @Override
    public List<String> choices() {
        return List.of();
    }

    @Override
    public String rightAnswer() {
        return notation().address(block.offset());
    }

    @Override
    public Verdict judge(String answer) {
        long address = Sizes.parseFromZero(answer.strip().replaceFirst("^@", ""), 2 * Limits.ADDRESS, note -> {})
                - before.layout().conventions().base();
        if (address < 0) {
            throw new BadInputException("the pool starts at " + notation().address(0));
        }
        if (address >= before.layout().size()) {
            throw new BadInputException(
                    "the pool ends at " + notation().address(before.layout().size()));
        }
        return verdictAt(address);
    }

    @Override
    public boolean takesClicks() {
        return true;
    }

    @Override
    public Optional<Verdict> judgeClick(Extent place) {
        return Optional.of(verdictAt(place.offset()));
    }

    private Verdict verdictAt(long address) {
        long start = Math.max(
                address & -block.size(),
                before.subtreeAt(new Extent(address, 1)).extent().offset());
        return new Verdict(notation().address(start), block.extent().contains(address), reason(address));
    }

    private String reason(long address) {
        Extent source = before.subtreeAt(block.extent()).extent();
        Subtree picked = before.subtreeAt(new Extent(address, 1));
        Extent there = picked.extent();
        Conventions conventions = before.layout().conventions();
        boolean byAddress = conventions.freeList() == Conventions.FreeList.ADDRESS;
        String half = Keywords.of(conventions.keep());
        if (block.extent().contains(address)) {
            return "The smallest free block that fits, and the %s, is %s.%s"
                    .formatted(
                            byAddress ? "lowest of that size" : "head of its list",
                            notation().the(source),
                            source.size() > block.size() ? " Each split keeps its " + half + " half." : "");
        }
        if (!picked.isFree()) {
            return "%s is using %s."
                    .formatted(picked.block().orElseThrow().name(), notation().the(there));
        }
        if (there.size() < block.size()) {
            return "That is %s: free, but too small for %s. A request never spans two blocks."
                    .formatted(notation().the(there), notation().size(block.size()));
        }
        if (there.equals(source)) {
            return "That is in the right free block, %s. But each split keeps the %s half."
                    .formatted(notation().the(there), half);
        }
        return there.size() > source.size()
                ? "That would split %s. The pool takes the smallest free block that fits, which is %s."
                        .formatted(notation().the(there), notation().the(source))
                : "That block is as small as %s, and between equals %s wins."
                        .formatted(
                                notation().the(source),
                                byAddress
                                        ? "the lower address"
                                        : conventions.freeList() == Conventions.FreeList.LIFO
                                                ? "the last to join the free list"
                                                : "the first to join the free list");
    }

    private Notation notation() {
        return Notation.of(before.layout());
    }
}
