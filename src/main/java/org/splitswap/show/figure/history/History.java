package org.splitswap.show.figure.history;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.show.figure.compare.Operations;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Range;

/**
 * What a history shows: one pool or several, operation by operation.
 *
 * @param whole every address of every pool
 * @param usual those that are shown until others are chosen
 */
public record History(List<Pool> pools, Range whole, Range usual) {
    /** A column of the picture. Where it is the only one, it has no name. */
    public record Pool(String name, Run run, Operations operations) {}

    /** All of the pool or, where the run never uses more than a quarter of it, only so much as it uses. */
    public static History of(Run run) {
        Operations operations = Operations.of(run);
        Range pool = new Range(0, run.layout().size());
        Range used = operations.used().orElse(pool);
        // A snapshot has the card's own addresses, which start anywhere.
        Range whole = run.scenario().snapshot().isPresent() ? used : new Range(0, Math.max(pool.to(), used.to()));
        Range low = new Range(whole.from(), Sizes.ceilPowerOfTwo((long) Math.max(2, used.to())));
        return new History(
                List.of(new Pool("", run, operations)), whole, low.length() <= whole.length() / 4 ? low : whole);
    }

    public static History of(PoolComparison comparison) {
        return new History(
                comparison.contenders().stream()
                        .map(contender -> new Pool(contender.name(), contender.run(), Operations.of(contender.run())))
                        .toList(),
                comparison.whole(),
                comparison.usualRange());
    }

    public int operations() {
        return pools.stream().mapToInt(pool -> pool.operations().count()).max().orElse(0);
    }

    /** What an operation asks, as a user would type it. Pools that follow different steps each have their say. */
    public String asked(int operation) {
        return operation == 0
                ? "start"
                : pools.stream()
                        .filter(pool -> operation <= pool.operations().count())
                        .map(pool -> pool.operations()
                                .get(operation)
                                .text(pool.run().layout().conventions().page()))
                        .distinct()
                        .collect(Collectors.joining(" / "));
    }

    /** How far it has got, where 2.5 is half way through the third operation. The total may be a secret. */
    public String status(double operation, boolean hidesFuture) {
        int last = (int) Math.ceil(operation);
        return last == 0
                ? "Before the first operation"
                : "Operation " + Counts.format(last) + (hidesFuture ? "" : " of " + Counts.format(operations())) + ": "
                        + asked(last) + (last == operation ? "" : ", under way");
    }

    /** Whether some of a row is in no block and no hole: in use from the start, or not yet taken from the device. */
    public Optional<String> greyMeans() {
        List<PoolLayout> layouts =
                pools.stream().map(pool -> pool.run().layout()).toList();
        if (layouts.stream().anyMatch(layout -> !layout.conventions().holes().isEmpty())) {
            return Optional.of("in use from the start");
        }
        return layouts.stream().anyMatch(layout -> layout.allocator() == AllocatorKind.PYTORCH)
                ? Optional.of("not reserved by PyTorch")
                : Optional.empty();
    }
}
