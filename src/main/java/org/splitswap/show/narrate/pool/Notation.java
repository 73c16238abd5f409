package org.splitswap.show.narrate.pool;

import java.util.OptionalLong;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;

/** How a pool's addresses and sizes are shown: addresses from its {@code base}, and sizes in its pages if it has any. */
public record Notation(PoolLayout layout) {
    /** Below so many bytes or kilobytes, an exercise's sizes are shown as it states them: 1,700 B, and not 1.66K. */
    private static final long SHOWN_IN_FULL = 10_000;

    public static Notation of(PoolLayout layout) {
        return new Notation(layout);
    }

    /** Never rounded. From a base such as 1000, addresses are plain numbers. */
    public String address(long offset) {
        long base = layout.conventions().base();
        long address = base + offset;
        if (base % Sizes.K != 0) {
            return Long.toString(address);
        }
        if (isBuddy() || address % Sizes.M == 0) {
            return Sizes.exact(address);
        }
        return address % Sizes.K == 0 ? address / Sizes.K + "K" : Long.toString(address);
    }

    /** "128K", "212 B" or "3 pages". */
    public String size(long bytes) {
        return isPages(bytes) ? Counts.of(pages(bytes), "page") : inBytes(bytes);
    }

    /** A size before a noun: "128K" or "3-page". */
    public String sized(long bytes) {
        return isPages(bytes) ? Counts.format(pages(bytes)) + "-page" : inBytes(bytes);
    }

    /** "the 128K block at 256K". */
    public String the(Extent block) {
        return "the %s block at %s".formatted(sized(block.size()), address(block.offset()));
    }

    /** "the 500 B hole at 200". */
    public String theHole(Extent hole) {
        return "the %s hole at %s".formatted(sized(hole.size()), address(hole.offset()));
    }

    /** "a 4K block", "an 8K block", "an 11-page block". */
    public String aBlock(long bytes) {
        String size = sized(bytes);
        return (size.matches("8.*|1[18](\\D.*)?") ? "an " : "a ") + size + " block";
    }

    private String inBytes(long bytes) {
        Conventions conventions = layout.conventions();
        // Where a few bytes decide the answer, none may be rounded away.
        boolean bytesMatter = conventions.header() > 0
                || conventions.align() > 1
                || conventions.page().isPresent();
        if (bytes % Sizes.K != 0 && (bytesMatter ? bytes < Sizes.M : !isBuddy() && bytes < SHOWN_IN_FULL)) {
            return Counts.format(bytes) + " B";
        }
        boolean kilobytes =
                !isBuddy() && bytes % Sizes.K == 0 && bytes % (Sizes.M / 2) != 0 && bytes < SHOWN_IN_FULL * Sizes.K;
        if (kilobytes) {
            return Counts.format(bytes / Sizes.K) + "K";
        }
        // A header on a round size leaves no short form, and bytes read better than 2097152.01K.
        String brief = Sizes.format(bytes);
        return !isBuddy() && brief.indexOf('.') > 5 ? Counts.format(bytes) + " B" : brief;
    }

    private boolean isBuddy() {
        return layout.allocator() == AllocatorKind.BUDDY;
    }

    private boolean isPages(long bytes) {
        OptionalLong page = layout.conventions().page();
        return page.isPresent() && bytes % page.getAsLong() == 0;
    }

    private long pages(long bytes) {
        return bytes / layout.conventions().page().orElseThrow();
    }
}
