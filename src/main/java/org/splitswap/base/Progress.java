package org.splitswap.base;

import java.util.concurrent.CancellationException;

/** Where long work says how far it is. Work is cancelled by interrupting its thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (activity, share) -> {};

    /** The share to report when it is not known. */
    double UNKNOWN = -1;

    void show(String activity, double share);

    /** Shows progress, and stops here if the work has been cancelled. */
    default void report(String activity, double share) {
        stopIfCancelled();
        show(activity, share);
    }

    static void stopIfCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /** Passes progress on at most once an interval and, if asked, also whenever a new activity begins. */
    static Progress throttled(long intervalNanos, boolean everyActivity, Progress target) {
        return new Progress() {
            private long shownAt = System.nanoTime();
            private String shown = "";

            @Override
            public void show(String activity, double share) {
                if (System.nanoTime() - shownAt > intervalNanos || (everyActivity && !activity.equals(shown))) {
                    shownAt = System.nanoTime();
                    shown = activity;
                    target.show(activity, share);
                }
            }
        };
    }
}
