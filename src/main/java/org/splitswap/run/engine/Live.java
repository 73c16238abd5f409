package org.splitswap.run.engine;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.pipeline.FrameSource;
import org.splitswap.runtime.pipeline.Pipeline;

/** An endless pipeline, as its watcher steers it. Any thread may use the public methods. Its memory is bounded. */
public final class Live {
    /** Pausing keeps this much of the past, or as many events as below, whichever is less. */
    private static final long KEPT_NANOS = 10 * Times.SECOND;

    private static final int KEPT_EVENTS = 100_000;

    /** A frame has more than 12 events, so this many results outlast the events that refer to them. */
    private static final int KEPT_FRAMES = KEPT_EVENTS / 12;

    /** About 20 frames, which is what a timeline can show. */
    private static final int GLIMPSED_EVENTS = 512;

    private final Queue<Run> glimpse = new ConcurrentLinkedQueue<>();
    private volatile Pan dragged = Pan.NONE;
    private volatile boolean paused;

    /** Shifts the points of every frame from now on. */
    public synchronized void panBy(double dx, double dy) {
        dragged = new Pan((float) (dragged.x() + dx), (float) (dragged.y() + dy));
    }

    /** The last few frames, if there are new ones. The next glimpse is only made once this has been taken. */
    public Optional<Run> takeGlimpse() {
        return Optional.ofNullable(glimpse.poll());
    }

    /** Lets the frames in flight finish, which ends the run. */
    public void pause() {
        paused = true;
    }

    Run run(Execution execution, DeviceInfo device, Progress progress) {
        Pipeline pipeline = execution.pipeline(KEPT_FRAMES);
        TraceBuilder<RunState> traceBuilder = execution.traceBuilder;
        pipeline.run(
                new FrameSource() {
                    private long wallOriginNanos;

                    @Override
                    public boolean wants(int frame) {
                        return frame == 0 || (!paused && frame < Integer.MAX_VALUE);
                    }

                    @Override
                    public Pan panOf(int frame) {
                        wallOriginNanos = frame == 0 ? System.nanoTime() : wallOriginNanos;
                        Pan own = pipeline.panOf(frame);
                        Pan by = dragged;
                        return new Pan(own.x() + by.x(), own.y() + by.y());
                    }

                    @Override
                    public void drawn(int frame, long timeNanos) {
                        // A model would race ahead of the clock on the wall.
                        while (!device.isMeasured() && !paused && System.nanoTime() - wallOriginNanos < timeNanos) {
                            Progress.stopIfCancelled();
                            LockSupport.parkNanos(Times.MILLISECOND);
                        }
                        if (frame == 0) {
                            progress.show("Running live", Progress.UNKNOWN);
                        }
                        traceBuilder.forgetAllBut(KEPT_EVENTS);
                        if (glimpse.isEmpty()) {
                            glimpse.add(execution.asRun(
                                    traceBuilder.settled().keepingLast(GLIMPSED_EVENTS), Optional.of(pipeline)));
                        }
                    }
                },
                progress);
        Trace<RunState> all = traceBuilder.seal();
        Run run = execution.asRun(
                all.keepingLast(all.last() - all.cursorAtTime(all.timeAt(all.last()) - KEPT_NANOS)),
                Optional.of(pipeline));
        run.map().ifPresent(MapResult::check);
        return run;
    }
}
