package org.splitswap.ui.model;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.splitswap.base.BadInputException;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;

/** Fills an empty window with the model's run, until a device has been found and has made its own. */
public final class Preview {
    private final Playback playback;
    private final Notices notices;
    private volatile Optional<CountDownLatch> painted = Optional.empty();
    private Optional<Run> shown = Optional.empty();

    Preview(Playback playback, Notices notices) {
        this.playback = playback;
        this.notices = notices;
    }

    /** Turns previews on. The device's run waits until the first has been painted, so that neither slows the other. */
    public void enable(CountDownLatch oncePainted) {
        painted = Optional.of(oncePainted);
    }

    /** Is called by the thread that is about to make the first run. */
    void offer(RunSource source, Runner runner, DeviceChoice device, Executor window, Consumer<SavedRun> show) {
        Optional<SavedRun> modelled = painted.flatMap(enabled -> modelled(source, runner, device));
        if (modelled.isEmpty()) {
            return;
        }
        window.execute(() -> {
            shown = modelled.map(SavedRun::run);
            show.accept(modelled.get());
            if (modelled.get().run().badge().isPresent()) {
                notices.tell(
                        "These times are modelled. If a device can run this, its measured run will take their place.");
            }
        });
        try {
            painted.orElseThrow().await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Shows a run. If it is the device's version of the preview, the user keeps their place, and it plays on. */
    void giveWayTo(SavedRun made, Consumer<SavedRun> show) {
        Optional<Run> preview = shown.filter(run -> playback.run().orElseThrow().equals(run)
                && run.scenario().equals(made.run().scenario()));
        shown = Optional.empty();
        if (preview.isEmpty()) {
            show.accept(made);
            return;
        }
        boolean playing = playback.playing().get();
        Marks marks = Arrival.carriedMarks(playback.viewpoint().get().orElseThrow(), made.run());
        show.accept(new SavedRun(made.run(), marks, samePlace(preview.get(), made.run())));
        if (playing && playback.cursor().get() < made.run().trace().last()) {
            playback.togglePlay();
        }
    }

    /** Where nothing takes time, a device has the model's events. Otherwise their order differs, and only steps compare. */
    private int samePlace(Run preview, Run made) {
        int cursor = playback.cursor().get();
        return made.scenario().isPoolOnly()
                        && made.trace().size() == preview.trace().size()
                ? cursor
                : made.trace().endOfStep(Math.min(preview.trace().stepAt(cursor), made.steps()));
    }

    /** What is wrong with a scenario is for the device's run to say. */
    private static Optional<SavedRun> modelled(RunSource source, Runner runner, DeviceChoice device) {
        try {
            return source.preview(runner, device);
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }
}
