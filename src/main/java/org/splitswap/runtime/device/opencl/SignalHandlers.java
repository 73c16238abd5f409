package org.splitswap.runtime.device.opencl;

/**
 * Gets the JVM its signal handlers back from LLVM, the compiler inside PoCL.
 *
 * <p>The JVM causes segmentation faults on purpose: to find null references, and to stop threads for a collection. LLVM puts in a
 * handler of its own whenever PoCL starts or compiles, also where another platform's device is used. At the first fault that
 * handler restores the JVM's. But a second thread that faults in those microseconds finds no handler at all, and the process
 * dies.
 */
final class SignalHandlers {
    private SignalHandlers() {}

    /** Causes that first fault now, on one thread. Without LLVM it does nothing. */
    static void reclaim() {
        int[][] noRows = new int[1][];
        try {
            noRows[0][0] = 0;
        } catch (NullPointerException expected) {
            // The fault behind it was the point.
        }
    }
}
