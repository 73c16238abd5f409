package org.splitswap.ui.model;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.show.figure.Viewpoint;

/** Where to stand in a new run, and what to do once it is on screen or has failed. */
record Arrival(ToIntFunction<SavedRun> cursor, Consumer<Optional<Throwable>> then) {
    /** The same share of the way through the new run, so that its timeline is as full as the old one was. */
    static Arrival atSamePlaceAs(Playback playback) {
        int step = playback.run()
                .map(old -> old.trace().stepAt(playback.cursor().get()))
                .orElse(1);
        int steps = playback.run().map(Run::steps).orElse(1);
        return new Arrival(
                saved -> saved.run()
                        .trace()
                        .endOfStep(
                                step <= 1
                                        ? step
                                        : (int) Math.round(
                                                (double) step * saved.run().steps() / steps)),
                failure -> {});
    }

    /** The same place, unless the map has no frame there yet: then the end. */
    static ToIntFunction<SavedRun> withLabels(Playback playback) {
        ToIntFunction<SavedRun> same = atSamePlaceAs(playback).cursor();
        return saved -> {
            int cursor = same.applyAsInt(saved);
            return saved.run().trace().stateAt(cursor).ring().shown().isPresent()
                    ? cursor
                    : saved.run().trace().last();
        };
    }

    /** Notes stay with a scenario for as long as it is only edited. */
    static Marks carriedMarks(Viewpoint old, Run run) {
        return old.run().scenario().source().equals(run.scenario().source())
                ? old.marks().carried(old.run(), run)
                : Marks.NONE;
    }
}
