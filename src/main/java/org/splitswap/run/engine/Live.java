package org.splitswap.run.engine;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.cluster.Pan;

/** An endless pipeline, as the window steers and watches it. Any thread may use it. */
public final class Live {
    private final Queue<Supplier<Run>> glimpse = new ConcurrentLinkedQueue<>();
    private volatile Pan dragged = Pan.NONE;
    private volatile boolean paused;

    /** Shifts the points of every frame from now on. */
    public synchronized void panBy(double dx, double dy) {
        dragged = new Pan((float) (dragged.x() + dx), (float) (dragged.y() + dy));
    }

    /** The last few frames, if there are new ones. The next glimpse is only made once this has been taken. */
    public Optional<Run> takeGlimpse() {
        return Optional.ofNullable(glimpse.poll()).map(Supplier::get);
    }

    /** Lets the frames in flight finish, which ends the run. */
    public void pause() {
        paused = true;
    }

    /** The pipeline's side of this. */
    Watcher<RawRun> watcher(Function<RawRun, Run> toRun) {
        return new Watcher<>() {
            @Override
            public Pan dragged() {
                return dragged;
            }

            @Override
            public boolean isPaused() {
                return paused;
            }

            @Override
            public boolean wantsGlimpse() {
                return glimpse.isEmpty();
            }

            @Override
            public void show(RawRun latest) {
                glimpse.add(() -> toRun.apply(latest));
            }
        };
    }
}
