package org.splitswap.runtime.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;

/** The middle of some timings, which a stray interruption does not move. */
public final class Timings {
    /** Odd, so that one of them is in the middle. */
    private static final int MOST_ROUNDS = 11;

    /** Long enough for every round of a quick kernel, and short enough that nobody waits for a slow one's. */
    private static final long ROUNDS_NANOS = 300 * Times.MILLISECOND;

    /** The middle time of so many runs. */
    public record Median(long nanos, int runs) {}

    private Timings() {}

    /** For work that may take any time: one run to warm up, and then an odd number, as many as are soon done. */
    public static Median warmMedian(LongSupplier measurement) {
        medians(0, 1, measurement); // to warm up
        long start = System.nanoTime();
        List<Long> nanos = new ArrayList<>();
        while (nanos.size() % 2 == 0 || (nanos.size() < MOST_ROUNDS && System.nanoTime() - start < ROUNDS_NANOS)) {
            Progress.stopIfCancelled();
            nanos.add(measurement.getAsLong());
        }
        Collections.sort(nanos);
        return new Median(nanos.get(nanos.size() / 2), nanos.size());
    }

    /** Takes turns between some measurements, so that any drift touches them all alike. The first rounds only warm up. */
    public static long[] medians(int warmUps, int rounds, LongSupplier... measurements) {
        long[][] nanos = new long[measurements.length][rounds];
        for (int round = -warmUps; round < rounds; round++) {
            for (int which = 0; which < measurements.length; which++) {
                Progress.stopIfCancelled();
                nanos[which][Math.max(0, round)] = measurements[which].getAsLong();
            }
        }
        return Stream.of(nanos)
                .mapToLong(one -> LongStream.of(one).sorted().toArray()[rounds / 2])
                .toArray();
    }

    public static LongSupplier onHost(Runnable work) {
        return () -> {
            long start = System.nanoTime();
            work.run();
            return System.nanoTime() - start;
        };
    }
}
