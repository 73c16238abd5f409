package org.splitswap.run.scenario.launch;

import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.lang.KernelLaunch;

/** The rules for a launch's sizes, and what they are where a scenario leaves them out. */
public final class LaunchSizes {
    public static final int USUAL_WARP = 32;

    /** Two warps: enough for a barrier to matter. In two dimensions, 8 by 8. */
    private static final int USUAL_GROUP = 64;

    private static final int USUAL_SIDE = 8;

    private LaunchSizes() {}

    /** The largest group up to the usual size that divides the launch. A small launch that has no fair one is one group. */
    public static List<Integer> usualLocal(List<Integer> global) {
        if (global.size() == 2) {
            return global.stream().map(side -> largestDivisor(side, USUAL_SIDE)).toList();
        }
        int divisor = largestDivisor(global.get(0), USUAL_GROUP);
        return divisor < USUAL_SIDE && global.get(0) <= KernelLaunch.Range.MOST_IN_GROUP ? global : List.of(divisor);
    }

    /** Refuses a launch of too many work-items. */
    public static List<Integer> requireGlobal(List<Integer> global) {
        long items = product(global);
        if (items > Limits.WORK_ITEMS) {
            throw new PastLimitException("%s work-items are past the limit of %s"
                    .formatted(Counts.format(items), Counts.format(Limits.WORK_ITEMS)));
        }
        return global;
    }

    /** Each list has one size or two. Refuses work-groups that do not fit the launch. */
    public static KernelLaunch.Range range(List<Integer> global, List<Integer> local, int warp) {
        if (local.size() != global.size()) {
            throw new BadInputException("'global' has %s, so 'local' must have as many, such as %s"
                    .formatted(Counts.of(global.size(), "dimension"), text(usualLocal(global))));
        }
        if (product(local) > KernelLaunch.Range.MOST_IN_GROUP) {
            throw new PastLimitException("a work-group of %s work-items is past the limit of %s"
                    .formatted(Counts.format(product(local)), Counts.format(KernelLaunch.Range.MOST_IN_GROUP)));
        }
        List<Integer> rounded = IntStream.range(0, global.size())
                .mapToObj(i -> (global.get(i) + local.get(i) - 1) / local.get(i) * local.get(i))
                .toList();
        if (!rounded.equals(global)) {
            throw new BadInputException(
                    "'global' must be a multiple of 'local', and %s is no multiple of %s; round it up to %s, and let the kernel pass over the spare work-items"
                            .formatted(text(global), text(local), text(rounded)));
        }
        boolean flat = global.size() == 1;
        return new KernelLaunch.Range(
                global.size(), global.get(0), flat ? 1 : global.get(1), local.get(0), flat ? 1 : local.get(1), warp);
    }

    public static List<Integer> global(KernelLaunch.Range range) {
        return List.of(range.globalX(), range.globalY()).subList(0, range.dimensions());
    }

    public static List<Integer> local(KernelLaunch.Range range) {
        return List.of(range.localX(), range.localY()).subList(0, range.dimensions());
    }

    /** As a scenario has them: 64, or [8, 8]. */
    public static String text(List<Integer> sizes) {
        return sizes.size() == 1 ? sizes.get(0).toString() : sizes.toString();
    }

    private static long product(List<Integer> sizes) {
        return sizes.stream().mapToLong(Integer::longValue).reduce(1, (a, b) -> a * b);
    }

    private static int largestDivisor(int number, int most) {
        return IntStream.iterate(most, n -> n - 1)
                .filter(n -> number % n == 0)
                .findFirst()
                .orElseThrow();
    }
}
