package org.splitswap.run.engine;

import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.host.FrameSource;
import org.splitswap.runtime.pipeline.host.Pipeline;
import org.splitswap.runtime.pipeline.map.FrameResult;

/** The frames of an endless pipeline, as its watcher steers them. Its memory is bounded. */
final class LiveFrames implements FrameSource {
    /** Pausing keeps this much of the past, or as many events as below, whichever is less. */
    private static final long KEPT_NANOS = 10 * Times.SECOND;

    private static final int KEPT_EVENTS = 100_000;

    /** A frame has more than 12 events, so this many results outlast the events that refer to them. */
    private static final int KEPT_FRAMES = KEPT_EVENTS / 12;

    /** About 20 frames, which is what a timeline can show. */
    private static final int GLIMPSED_EVENTS = 512;

    private final Execution execution;
    private final Watcher<RawRun> watcher;
    private final Progress progress;
    private final Pipeline pipeline;
    private long wallOriginNanos;

    LiveFrames(Execution execution, Watcher<RawRun> watcher, Progress progress) {
        this.execution = execution;
        this.watcher = watcher;
        this.progress = progress;
        pipeline = execution.pipeline(KEPT_FRAMES);
    }

    /** Runs until it is paused, and returns the last seconds. */
    RawRun run() {
        pipeline.run(Pipeline.ENDLESS, this, progress);
        Trace<RunState> all = execution.traceBuilder.seal();
        return execution.rawRun(
                all.keepingLast(all.last() - all.cursorAtTime(all.timeAt(all.last()) - KEPT_NANOS)),
                Optional.of(pipeline));
    }

    @Override
    public boolean wants(int frame) {
        return frame == 0 || (!watcher.isPaused() && frame < Pipeline.ENDLESS);
    }

    @Override
    public Pan panOf(int frame) {
        wallOriginNanos = frame == 0 ? System.nanoTime() : wallOriginNanos;
        Pan own = pipeline.panOf(frame);
        Pan by = watcher.dragged();
        return new Pan(own.x() + by.x(), own.y() + by.y());
    }

    @Override
    public void drawn(int frame, long timeNanos) {
        // A model would race ahead of the clock on the wall.
        while (!execution.device.info().isMeasured()
                && !watcher.isPaused()
                && System.nanoTime() - wallOriginNanos < timeNanos) {
            Progress.stopIfCancelled();
            LockSupport.parkNanos(Times.MILLISECOND);
        }
        if (frame == 0) {
            progress.show("Running live", Progress.UNKNOWN);
        }
        execution.traceBuilder.forgetAllBut(KEPT_EVENTS);
        if (watcher.wantsGlimpse()) {
            watcher.show(glimpse());
        }
    }

    /** Only the frame on screen needs its labels, which are nearly all of the bytes. */
    private RawRun glimpse() {
        RawRun latest =
                execution.rawRun(execution.traceBuilder.settled().keepingLast(GLIMPSED_EVENTS), Optional.of(pipeline));
        int shown = latest.trace()
                .stateAt(latest.trace().last())
                .ring()
                .shown()
                .map(FrameStage::frame)
                .orElse(0);
        latest.frames()
                .replaceAll((frame, result) -> frame == shown
                        ? result
                        : new FrameResult(frame, result.pan(), result.largest(), Optional.empty()));
        return latest;
    }
}
