package org.splitswap.course.exercise.goal;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.show.narrate.Narrator;

/**
 * How an answer misses a goal.
 *
 * @param scene where it shows; empty if there is no run
 * @param why what happens there, and for a hazard its cure
 * @param lines those of the answer that are to blame, if any can be named
 */
public record Shortfall(String seen, String wanted, Optional<Scene> scene, Optional<String> why, List<Integer> lines) {
    /**
     * A cursor in a case's run. The run of a launch follows the work-group in which the goal is missed.
     *
     * @param item the work-item to look at, by its global id
     */
    public record Scene(Run run, int event, OptionalInt item) {}

    /** An answer that could not be run. */
    public static Shortfall of(BadInputException mistake) {
        return new Shortfall(
                mistake.reason(),
                "no mistake",
                Optional.empty(),
                Optional.empty(),
                mistake.line() > 0 ? List.of(mistake.line()) : List.of());
    }

    /** One that its own words explain. */
    static Shortfall at(String seen, String wanted, Run run, int event) {
        return new Shortfall(
                seen,
                wanted,
                Optional.of(new Scene(run, event, OptionalInt.empty())),
                Optional.empty(),
                event == Trace.START
                        ? List.of()
                        : run.trace().get(event).line().stream().boxed().toList());
    }

    /** One that the sentence of its event explains. */
    static Shortfall narrated(String seen, String wanted, Run run, int event) {
        return at(seen, wanted, run, event).because(new Narrator(run).sentenceAt(event));
    }

    Shortfall because(String reason) {
        return new Shortfall(seen, wanted, scene, Optional.of(reason), lines);
    }

    Shortfall onLines(List<Integer> blamed) {
        return new Shortfall(seen, wanted, scene, why, blamed);
    }

    Shortfall ofItem(int item) {
        return new Shortfall(
                seen,
                wanted,
                scene.map(place -> new Scene(place.run(), place.event(), OptionalInt.of(item))),
                why,
                lines);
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
