package org.splitswap.runtime.pipeline.host;

import java.util.Optional;
import java.util.function.IntFunction;
import org.splitswap.base.Times;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.lang.Program;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * Runs a loop's first frames unrecorded, with no waiting for the clock or the screen. First launches, first touches of
 * memory and cold Java code each cost more than a whole frame on a GPU, and would be all that a short run measured.
 */
final class WarmUp {
    /** Each of the two phases goes on for this long, or for its frames, whichever comes first. */
    private static final long PHASE_NANOS = 200 * Times.MILLISECOND;

    private static final int MOST_REAL_FRAMES = 200;

    /** Java compiles a method after some hundreds of calls, which is more real frames than there is time for. */
    private static final int MOST_EMPTY_FRAMES = 2000;

    /** Enough to reach what a loop does only once its ring has gone round several times. */
    private static final int EMPTY_FRAMES_A_ROUND = 32;

    /** In a longer frame the host's own time is lost anyway, cold or not. */
    private static final long QUICK_FRAME_NANOS = 20 * Times.MILLISECOND;

    private final LoopRun run;
    private final Program program;
    private final IntFunction<Pan> pans;

    /** {@code run} has a pool of its own, over the real one's memory. Its log and its source are not used. */
    WarmUp(LoopRun run, Program program, IntFunction<Pan> pans) {
        this.run = run;
        this.program = program;
        this.pans = pans;
    }

    /** Returns how long the stages took. */
    StageTimes perform() {
        int frames = run.plan().needs().sets() + 1;
        StageTimes first = round(run.commands(), frames);
        if (first.sum() < QUICK_FRAME_NANOS || run.device().info().kind() == DeviceInfo.Kind.GPU) {
            repeat(run.commands().emptied(), EMPTY_FRAMES_A_ROUND, MOST_EMPTY_FRAMES, 0);
        }
        return repeat(run.commands(), frames, MOST_REAL_FRAMES, first.sum()).orElse(first);
    }

    private Optional<StageTimes> repeat(FrameCommands commands, int framesARound, int mostFrames, long frameNanos) {
        Optional<StageTimes> last = Optional.empty();
        long start = System.nanoTime();
        for (int done = 0;
                done < mostFrames
                        && System.nanoTime() - start + last.map(StageTimes::sum).orElse(frameNanos) < PHASE_NANOS;
                done += framesARound) {
            last = Optional.of(round(commands, framesARound));
        }
        return last;
    }

    private StageTimes round(FrameCommands commands, int frames) {
        RingSettings settings = run.settings();
        RingSettings hurried = settings.with(draft -> {
            draft.intervalNanos = settings.tickNanos(StageTimes.TEXTBOOK).stream()
                    .map(any -> 1)
                    .findFirst();
            draft.display = settings.display()
                    .map(display -> new DisplaySettings(display.hertz(), DisplaySettings.Mode.IMMEDIATE));
        });
        HostThread host = new HostThread(
                new LoopRun(
                        run.plan(),
                        hurried,
                        false,
                        run.equipment(),
                        run.memory(),
                        DecisionLog.unread(),
                        commands,
                        FrameSource.counted(Math.min(frames, settings.frames()), pans, share -> {}),
                        run.pictures(),
                        run.clicks()),
                program);
        if (host.setUp()) {
            host.runFrames();
        }
        host.giveBackAll();
        return host.shortest();
    }
}
