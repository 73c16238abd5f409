package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;

/**
 * A run to make.
 *
 * @param original the scenario as it was opened, while this one differs from it
 * @param notes what to tell the user with the run
 * @param offer a way on from those notes
 */
record RunRequest(
        Scenario scenario,
        DeviceChoice device,
        Optional<Scenario> original,
        List<String> notes,
        Optional<Notice.Offer> offer) {
    static RunRequest asOpened(Scenario scenario, DeviceChoice device) {
        return new RunRequest(scenario, device, Optional.empty(), List.of(), Optional.empty());
    }

    /** A changed copy, which keeps the original one click away. */
    RunRequest changedTo(Scenario changed) {
        Scenario first = original.orElse(scenario);
        if (changed.withTitle(first.title()).equals(first)) {
            return asOpened(first, device);
        }
        // A title such as "Two sets" may no longer be true, and it goes on exports.
        return new RunRequest(
                changed.withTitle(first.title() + " (changed)"),
                device,
                Optional.of(first),
                List.of(),
                Optional.empty());
    }

    RunRequest on(DeviceChoice newDevice) {
        return new RunRequest(scenario, newDevice, original, List.of(), Optional.empty());
    }

    RunRequest withNotes(List<String> newNotes) {
        return new RunRequest(scenario, device, original, newNotes, Optional.empty());
    }

    RunRequest offering(Notice.Offer newOffer) {
        return new RunRequest(scenario, device, original, notes, Optional.of(newOffer));
    }

    boolean isSameRunAs(RunRequest other) {
        return scenario.equals(other.scenario) && device.equals(other.device);
    }

    /** All that there is to tell with this request's run, a line each. */
    String notice(Run run, Optional<String> last) {
        return Stream.of(notes.stream(), run.notes().stream(), last.stream())
                .flatMap(Function.identity())
                .collect(Collectors.joining("\n"));
    }
}
