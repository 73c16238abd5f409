package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.scenario.Scenario;

/**
 * A run to make.
 *
 * @param original the scenario as it was opened, while this one differs from it
 * @param notes what to tell the user with the run
 */
record RunRequest(Scenario scenario, DeviceChoice device, Optional<Scenario> original, List<String> notes) {
    static RunRequest asOpened(Scenario scenario, DeviceChoice device) {
        return new RunRequest(scenario, device, Optional.empty(), List.of());
    }

    /** A changed copy, which keeps the original one click away. */
    RunRequest changedTo(Scenario changed) {
        Scenario first = original.orElse(scenario);
        if (changed.withTitle(first.title()).equals(first)) {
            return asOpened(first, device);
        }
        // A title such as "Two sets" may no longer be true, and it goes on exports.
        return new RunRequest(changed.withTitle(first.title() + " (changed)"), device, Optional.of(first), List.of());
    }

    RunRequest on(DeviceChoice newDevice) {
        return new RunRequest(scenario, newDevice, original, List.of());
    }

    RunRequest withNotes(List<String> newNotes) {
        return new RunRequest(scenario, device, original, newNotes);
    }
}
