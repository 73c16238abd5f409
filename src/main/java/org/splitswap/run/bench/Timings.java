package org.splitswap.run.bench;

import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Progress;

/** The middle of some timings, which a stray interruption does not move. */
final class Timings {
    private Timings() {}

    /** Takes turns between some measurements, so that any drift touches them all alike. The first rounds only warm up. */
    static long[] medians(int warmUps, int rounds, LongSupplier... measurements) {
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

    static LongSupplier onHost(Runnable work) {
        return () -> {
            long start = System.nanoTime();
            work.run();
            return System.nanoTime() - start;
        };
    }
}
