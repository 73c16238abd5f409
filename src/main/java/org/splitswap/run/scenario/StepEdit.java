package org.splitswap.run.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;

/**
 * A scenario after a change to one line of its steps.
 *
 * @param dropped the later lines that the change made invalid
 */
public record StepEdit(Scenario scenario, List<Operation> dropped) {
    /**
     * Puts {@code added} in place of {@code removed} lines from {@code index} on.
     *
     * @throws BadInputException if an added line is itself invalid there
     */
    public static StepEdit splice(Scenario scenario, int index, int removed, List<Operation> added) {
        List<Operation> kept = new ArrayList<>(scenario.steps().subList(0, index));
        Script script = scenario.pool().dryRun();
        kept.forEach(script::perform);
        added.forEach(script::performAsWritten);
        kept.addAll(added);
        List<Operation> dropped = new ArrayList<>();
        // A second try that the change has nothing to do with stays, even if this pool serves the first.
        Set<String> touched = Stream.concat(added.stream(), scenario.steps().subList(index, index + removed).stream())
                .map(line -> line instanceof Operation.Request request
                        ? request.name()
                        : line instanceof Operation.Free free ? free.name() : "")
                .collect(Collectors.toSet());
        for (Operation later :
                scenario.steps().subList(index + removed, scenario.steps().size())) {
            try {
                if (later instanceof Operation.Request request && touched.contains(request.name())) {
                    script.performAsWritten(later);
                } else {
                    script.perform(later);
                }
                kept.add(later);
            } catch (BadInputException e) {
                dropped.add(later);
            }
        }
        return new StepEdit(scenario.withSteps(kept), List.copyOf(dropped));
    }

    /** What was dropped, if anything was. */
    public Optional<String> note() {
        String lines =
                dropped.stream().limit(3).map(line -> "'" + line.text() + "'").collect(Collectors.joining(", "));
        return dropped.isEmpty()
                ? Optional.empty()
                : Optional.of("Dropped %s that no longer made sense: %s%s"
                        .formatted(Counts.of(dropped.size(), "later line"), lines, dropped.size() > 3 ? " …" : "."));
    }
}
