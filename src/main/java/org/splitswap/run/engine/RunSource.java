package org.splitswap.run.engine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.run.store.Recordings;
import org.splitswap.run.store.RunFiles;

/** Something to step through: a scenario that is yet to run, or a run that was saved. */
public sealed interface RunSource {
    Scenario scenario();

    /** The run: made now, or as it was saved, whatever the device. */
    SavedRun obtain(Runner runner, DeviceChoice device, Progress progress);

    /**
     * The model's run, to look at until a device has been found and has made its own. There is none where the model is the
     * device, or would itself take more than a moment.
     */
    default Optional<SavedRun> preview(Runner runner, DeviceChoice device) {
        return this instanceof ToRun && !device.isModel() && Requirements.isQuickToModel(scenario())
                ? Optional.of(obtain(runner, DeviceChoice.MODEL, Progress.NONE))
                : Optional.empty();
    }

    /** A scenario. */
    record ToRun(Scenario scenario) implements RunSource {
        @Override
        public SavedRun obtain(Runner runner, DeviceChoice device, Progress progress) {
            Run run = runner.run(scenario, device, progress);
            return scenario.snapshot()
                    .map(snapshot -> new SavedRun(run, Marks.NONE, snapshot.worstMoment()))
                    .orElseGet(() -> SavedRun.fresh(run));
        }
    }

    /** A saved run. */
    record Saved(SavedRun saved) implements RunSource {
        @Override
        public Scenario scenario() {
            return saved.run().scenario();
        }

        @Override
        public SavedRun obtain(Runner runner, DeviceChoice device, Progress progress) {
            return saved;
        }
    }

    /** A scenario, an allocation trace or a saved run; or else a bundled example or recording of that name. */
    static RunSource open(Path name, OptionalLong poolSize, Progress progress) {
        String bundled = name.toString().toLowerCase(Locale.ROOT);
        boolean recording = !Files.isRegularFile(name) && Recordings.names().contains(bundled);
        if (!recording && !Inputs.hasEnding(name, RunFiles.ENDING)) {
            return new ToRun(Scenarios.open(name, poolSize, progress));
        }
        if (poolSize.isPresent()) {
            throw BadInputException.at(
                    name.toString(), 0, "a saved run keeps the pool that it ran with, so --pool-size does not apply");
        }
        SavedRun saved = recording ? Recordings.load(bundled) : RunFiles.read(name, progress);
        // Advice comes from running the steps in other pools, which says nothing of a recording.
        return new Saved(
                saved.run().scenario().snapshot().isPresent()
                        ? saved
                        : new SavedRun(Advisor.advise(saved.run()), saved.marks(), saved.cursor()));
    }
}
