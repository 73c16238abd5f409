package org.splitswap.runtime.device.opencl;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.splitswap.runtime.device.DeviceException;

/**
 * Maps a device's profiling timestamps to {@link System#nanoTime}.
 *
 * <p>The device's clock has its own origin, and on some drivers its own rate. But a command is stamped QUEUED while the
 * host is inside the call that enqueues it, so every call gives a {@link Bracket}. Two brackets give the rate. Each
 * later one moves the origin by the least that keeps the stamp inside it, which also follows drift.
 */
final class DeviceClock {
    /** A rate this close to 1 is 1, measured with noise. A driver that has it wrong is off by a large factor. */
    private static final double RATE_NOISE = 0.25;

    /** The nanoseconds in a tick of Apple's driver, which counts a 24 MHz timer. */
    private static final double APPLE_RATE = 125.0 / 3;

    /** Other timers have rates not far from Apple's, so a rate must be this close to be taken for it. */
    private static final double APPLE_NOISE = 0.02;

    /** A device timestamp that was taken between two host times. */
    record Bracket(long hostBefore, long deviceStamp, long hostAfter) {
        /** Of several tries, the one in which the host was held up least. */
        static Bracket narrowest(List<Bracket> tries) {
            return Collections.min(tries, Comparator.comparingLong(one -> one.hostAfter - one.hostBefore));
        }

        long hostMiddle() {
            return hostBefore + (hostAfter - hostBefore) / 2;
        }
    }

    private final double nanosPerTick;
    private long deviceOrigin;
    private long hostOrigin;

    DeviceClock(Bracket early, Bracket late) {
        long ticks = late.deviceStamp() - early.deviceStamp();
        if (ticks <= 0) {
            throw new DeviceException("The device's profiling clock does not advance, so nothing can be measured");
        }
        double slowest = (double) (late.hostBefore() - early.hostAfter()) / ticks;
        double fastest = (double) (late.hostAfter() - early.hostBefore()) / ticks;
        if (slowest < 1 + RATE_NOISE && fastest > 1 - RATE_NOISE) {
            nanosPerTick = 1;
        } else if (slowest < APPLE_RATE * (1 + APPLE_NOISE) && fastest > APPLE_RATE * (1 - APPLE_NOISE)) {
            nanosPerTick = APPLE_RATE;
        } else {
            nanosPerTick = (slowest + fastest) / 2;
        }
        deviceOrigin = late.deviceStamp();
        hostOrigin = late.hostMiddle();
    }

    void align(Bracket bracket) {
        long estimate = toHost(bracket.deviceStamp());
        hostOrigin = Math.max(bracket.hostBefore(), Math.min(bracket.hostAfter(), estimate));
        deviceOrigin = bracket.deviceStamp();
    }

    long toHost(long deviceStamp) {
        return hostOrigin + Math.round((deviceStamp - deviceOrigin) * nanosPerTick);
    }
}
