package org.splitswap.show.figure.compare;

import java.util.OptionalDouble;
import org.splitswap.base.Counts;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.narrate.pool.Notation;

/** What pools are compared by. Of each, less is better. */
public enum PoolMeasure {
    FAILURES("failures", "Requests so far that got no block"),
    HIGHEST_ADDRESS("highest address", "The end of the highest block so far: how much of the pool has been needed"),
    INTERNAL("internal fragmentation", "Block sizes less the sizes asked for, and that as a share of the blocks"),
    EXTERNAL("external fragmentation", "1 − largest free block / total free"),
    SEARCHED("holes searched", "The holes that a fit has looked at so far. The other allocators walk no list.");

    private final String heading;
    private final String meaning;

    PoolMeasure(String heading, String meaning) {
        this.heading = heading;
        this.meaning = meaning;
    }

    public String heading() {
        return heading;
    }

    String meaning() {
        return meaning;
    }

    /** Whether it adds up over the operations, and is not of one moment. */
    public boolean isTotal() {
        return this != INTERNAL && this != EXTERNAL;
    }

    /** Empty where it does not apply to the allocator. */
    OptionalDouble value(PoolTally.Standing standing) {
        return switch (this) {
            case FAILURES -> OptionalDouble.of(standing.failures());
            case HIGHEST_ADDRESS -> OptionalDouble.of((double) standing.highestAddress());
            case INTERNAL -> OptionalDouble.of((double) standing.pool().roundingBytes());
            case EXTERNAL -> OptionalDouble.of(standing.pool().commonFragmentation());
            case SEARCHED ->
                standing.pool().layout().allocator().isFit()
                        ? OptionalDouble.of((double) standing.holesSearched())
                        : OptionalDouble.empty();
        };
    }

    public String words(PoolTally.Standing standing) {
        PoolView pool = standing.pool();
        Notation notation = Notation.of(pool.layout());
        return switch (this) {
            case FAILURES -> Counts.format(standing.failures());
            case HIGHEST_ADDRESS ->
                pool.layout().conventions().base() == 0
                        ? size(standing.highestAddress(), pool.layout())
                        : notation.address(standing.highestAddress());
            case INTERNAL ->
                pool.roundingBytes() == 0
                        ? "0"
                        : "%s (%s)"
                                .formatted(
                                        size(pool.roundingBytes(), pool.layout()),
                                        Counts.percent((double) pool.roundingBytes() / pool.allocatedBytes()));
            case EXTERNAL -> Counts.percent(pool.commonFragmentation());
            case SEARCHED -> value(standing).isPresent() ? Counts.format(standing.holesSearched()) : "-";
        };
    }

    /** A column writes its sizes in one way, whichever way each allocator has of its own. */
    private static String size(long bytes, PoolLayout layout) {
        return bytes == 0
                ? "0"
                : Notation.of(new PoolLayout(
                                AllocatorKind.FIRST_FIT, layout.size(), 1, layout.maxBlock(), layout.conventions(), 1))
                        .size(bytes);
    }
}
