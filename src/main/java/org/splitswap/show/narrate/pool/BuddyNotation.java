package org.splitswap.show.narrate.pool;

import java.util.OptionalInt;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;

/** How a buddy pool's orders and its XOR are written. */
public record BuddyNotation(PoolLayout layout) {
    /** The size of order 0: a page, as in Linux, or else the smallest block. */
    public long unit() {
        return layout.conventions().page().orElse(layout.minBlock());
    }

    /** A block that is smaller than a page has none. */
    public OptionalInt order(long size) {
        return size < unit() ? OptionalInt.empty() : OptionalInt.of(Sizes.order(size / unit()));
    }

    /** "128K" or, where sizes are counted in pages, "4 pages (order 2)". */
    public String sizeAndOrder(long size) {
        String words = Notation.of(layout).size(size);
        return layout.conventions().page().isPresent() && size >= unit()
                ? "%s (order %s)".formatted(words, order(size).orElseThrow())
                : words;
    }

    /** "256K XOR 128K = 384K". A base that would spoil the XOR is kept out of it: "1000 + (128 XOR 64) = 1192". */
    public String xor(Extent block) {
        Notation notation = Notation.of(layout);
        String size = Sizes.exact(block.size());
        String sum = layout.conventions().base() % (2 * block.size()) == 0
                ? notation.address(block.offset()) + " XOR " + size
                : "%s + (%s XOR %s)".formatted(notation.address(0), Sizes.exact(block.offset()), size);
        return sum + " = " + notation.address(block.buddy().offset());
    }

    /** Whether {@link #binary} gives offsets from the pool's start, since in its addresses buddies differ in more than one bit. */
    public boolean isBinaryOfOffsets() {
        return layout.conventions().base() % Math.min(layout.maxBlock(), layout.size()) != 0;
    }

    /** An address in as many bits as the pool's last has. */
    public String binary(long offset) {
        long base = isBinaryOfOffsets() ? 0 : layout.conventions().base();
        String bits = Long.toBinaryString(base + offset);
        return "0"
                        .repeat(Math.max(
                                0, Long.toBinaryString(base + layout.size() - 1).length() - bits.length()))
                + bits;
    }
}
