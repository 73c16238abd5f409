package org.splitswap.course.exercise.goal;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.Warp;
import org.splitswap.runtime.simt.Footprint;
import org.splitswap.runtime.simt.LaunchObserver;

/** Measures one {@link Cost} of a launch, and finds the work-group and the line that add most to it. */
final class CostMeter implements LaunchObserver {
    /** A line, as one work-group runs it. */
    record Spot(int group, int line) {}

    private final Cost cost;
    private final int width;
    private final Footprint footprint = new Footprint();

    /** For the active share, the lanes that waited. */
    private final Map<Spot, Long> amounts = new LinkedHashMap<>();

    /** By the first work-item of each warp of the running group. */
    private final long[] stepsOfWarps;

    private int group;
    private long steps;
    private long mostStepsOfWarp;

    CostMeter(Cost cost, KernelLaunch.Range range) {
        this.cost = cost;
        width = range.warp();
        stepsOfWarps = new long[range.groupSize()];
    }

    @Override
    public void group(int number) {
        group = number;
        Arrays.fill(stepsOfWarps, 0);
    }

    @Override
    public void statement(Warp warp, Place place) {
        steps++;
        mostStepsOfWarp = Math.max(mostStepsOfWarp, ++stepsOfWarps[warp.firstItem()]);
        add(
                place,
                switch (cost) {
                    case ACTIVE_SHARE -> width - Long.bitCount(warp.activeLanes());
                    case STEPS -> 1;
                    case STEPS_OF_ONE_WARP -> stepsOfWarps[warp.firstItem()] == mostStepsOfWarp ? 1 : 0;
                    default -> 0;
                });
    }

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        add(
                place,
                switch (cost) {
                    case SECTORS -> footprint.sectors(warp, pointers, bytes);
                    case BANK_WAYS -> footprint.bankWays(warp, pointers, bytes);
                    default ->
                        cost.isAtomicOf(
                                        access,
                                        warp.memory()
                                                .objectOf(pointers[warp.firstLane()])
                                                .space())
                                ? Long.bitCount(warp.activeLanes())
                                : 0;
                });
    }

    @Override
    public void barrierOpens(Place place) {
        add(place, cost == Cost.BARRIERS ? 1 : 0);
    }

    double value() {
        LongSummaryStatistics all =
                amounts.values().stream().mapToLong(Long::longValue).summaryStatistics();
        return switch (cost) {
            case BANK_WAYS -> (double) Math.max(0, all.getMax());
            case ACTIVE_SHARE -> 1 - (double) all.getSum() / Math.max(1, steps * width);
            case STEPS_OF_ONE_WARP -> (double) mostStepsOfWarp;
            default -> (double) all.getSum();
        };
    }

    /** The first of those that add most. */
    Optional<Spot> worst() {
        return amounts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    private void add(Place place, long amount) {
        if (amount > 0) {
            amounts.merge(new Spot(group, place.line()), amount, cost == Cost.BANK_WAYS ? Math::max : Long::sum);
        }
    }
}
