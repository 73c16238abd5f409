package org.splitswap.run.engine;

import org.splitswap.runtime.cluster.Pan;

/**
 * What an endless job asks of whoever watches it, between frames. No method may block.
 *
 * @param <T> a glimpse of the job's latest work
 */
public interface Watcher<T> {
    /** How far the user has dragged the points. */
    Pan dragged();

    boolean isPaused();

    /** Whether the last glimpse has been taken. */
    boolean wantsGlimpse();

    void show(T glimpse);
}
