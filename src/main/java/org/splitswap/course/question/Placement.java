package org.splitswap.course.question;

import static org.splitswap.base.Sizes.exact;
import static org.splitswap.base.Sizes.format;
import static org.splitswap.show.narrate.PoolSentences.the;

import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.buddy.Subtree;

/** Where will this block go? The answer is any address inside it. */
record Placement(Block block, BuddyState before, Stops stops) implements Question {
    @Override
    public String prompt() {
        return "%s needs %s. Click in the pool where it will go.".formatted(block.name(), Sizes.aBlock(block.size()));
    }

    @Override
    public List<String> choices() {
        return List.of();
    }

    @Override
    public String rightAnswer() {
        return exact(block.offset());
    }

    @Override
    public Verdict judge(String answer) {
        String typed = answer.strip().replaceFirst("^@", "");
        long address = typed.matches("(?i)0+ *[kmgt]?i?b?") ? 0 : Sizes.parse(typed);
        if (address >= before.layout().size()) {
            throw new BadInputException(
                    "the pool ends at " + exact(before.layout().size()));
        }
        long start = Math.max(
                address & -block.size(),
                before.subtreeAt(new Extent(address, 1)).extent().offset());
        return new Verdict(exact(start), block.extent().contains(address), reason(address));
    }

    private String reason(long address) {
        Extent source = before.subtreeAt(block.extent()).extent();
        Subtree picked = before.subtreeAt(new Extent(address, 1));
        Extent there = picked.extent();
        if (block.extent().contains(address)) {
            return "The smallest free block that fits, and the lowest of that size, is %s.%s"
                    .formatted(the(source), source.size() > block.size() ? " Each split keeps its lower half." : "");
        }
        if (!picked.isFree()) {
            return "%s is using %s.".formatted(picked.block().orElseThrow().name(), the(there));
        }
        if (there.size() < block.size()) {
            return "That is %s: free, but too small for %s. A request never spans two blocks."
                    .formatted(the(there), format(block.size()));
        }
        if (there.equals(source)) {
            return "That is in the right free block, %s. But each split keeps the lower half.".formatted(the(there));
        }
        return there.size() > source.size()
                ? "That would split %s. The pool takes the smallest free block that fits, which is %s."
                        .formatted(the(there), the(source))
                : "That block is as small as %s, and between equals the lower address wins.".formatted(the(source));
    }
}
