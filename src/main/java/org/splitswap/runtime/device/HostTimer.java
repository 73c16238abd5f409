package org.splitswap.runtime.device;

import java.util.concurrent.locks.LockSupport;
import org.splitswap.base.Times;

/** Waits that end on time. A sleep can overshoot, so the last part of a wait is spent awake. */
public final class HostTimer {
    /** How long before a deadline to stop sleeping. */
    static final long AWAKE_NANOS = awakeNanos(System.getProperty("os.name"));

    static {
        if (ticksCoarsely(System.getProperty("os.name"))) {
            holdFineResolution();
        }
    }

    private HostTimer() {}

    /** Mostly asleep, so that on a small machine the cores are left to the coordinator. */
    public static void waitFor(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left - AWAKE_NANOS);
        }
    }

    /** Windows wakes sleepers every 15.6 ms, and at best every millisecond. */
    static boolean ticksCoarsely(String system) {
        return system.startsWith("Windows");
    }

    /** The most that a sleep overshoots on a system that is not overloaded. */
    static long awakeNanos(String system) {
        return ticksCoarsely(system) ? 2 * Times.MILLISECOND : 200 * Times.MICROSECOND;
    }

    /** The JVM has Windows tick every millisecond while any thread sleeps for a time that is no multiple of 10 ms. */
    private static void holdFineResolution() {
        Thread sleeper = new Thread(
                () -> {
                    try {
                        Thread.sleep(Integer.MAX_VALUE);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "timer-resolution");
        sleeper.setDaemon(true);
        sleeper.start();
    }
}
