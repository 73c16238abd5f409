package org.splitswap.course.exercise;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.show.narrate.Narrator;

/**
 * How an answer misses a goal.
 *
 * @param event the cursor at which the case's run shows it; empty if there is no run
 * @param why what happens at that event, and for a hazard its cure
 * @param lines those of the answer that are to blame, if any can be named
 */
public record Shortfall(String seen, String wanted, OptionalInt event, Optional<String> why, List<Integer> lines) {

    /** One that its own words explain. */
    static Shortfall at(String seen, String wanted, Run run, int event) {
        return new Shortfall(
                seen,
                wanted,
                OptionalInt.of(event),
                Optional.empty(),
                event == Trace.START
                        ? List.of()
                        : run.trace().get(event).line().stream().boxed().toList());
    }

    /** One that the sentence of its event explains. */
    static Shortfall narrated(String seen, String wanted, Run run, int event) {
        return new Shortfall(
                seen,
                wanted,
                OptionalInt.of(event),
                Optional.of(new Narrator(run).sentenceAt(event)),
                at(seen, wanted, run, event).lines());
    }

    Shortfall onLines(List<Integer> blamed) {
        return new Shortfall(seen, wanted, event, why, blamed);
    }

    /** What was seen and what was wanted, as two short sentences. */
    public String words() {
        String place = lines.isEmpty()
                ? ""
                : lines.stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(" and ", lines.size() > 1 ? " (lines " : " (line ", ")"));
        return "Seen: " + seen + place + ". Wanted: " + wanted + ".";
    }
}
