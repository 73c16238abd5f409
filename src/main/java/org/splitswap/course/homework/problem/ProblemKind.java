package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;

/** The kinds of problem. */
public enum ProblemKind {
    POOL("A buddy pool"),
    PIPELINE("A frame pipeline"),
    TASKS("A task graph"),
    FITS("The four fits"),
    STREAMS("A frame in chunks");

    private final String title;

    ProblemKind(String title) {
        this.title = title;
    }

    public static ProblemKind parse(String word) {
        return Keywords.parse(word, "kind of worksheet", ProblemKind.class);
    }

    /** The kind of problem that a scenario makes. */
    public static ProblemKind of(Scenario scenario) {
        if (scenario.launch().isPresent()) {
            throw Sheet.refusal(
                    scenario, "a launch makes no worksheet; give a scenario with 'steps', a 'pipeline' or 'tasks'");
        }
        if (scenario.pipeline().isPresent()) {
            return IssueOrder.of(scenario).isPresent() ? STREAMS : PIPELINE;
        }
        return scenario.tasks().isPresent()
                ? TASKS
                : scenario.pool().conventions().holes().isEmpty() ? POOL : FITS;
    }

    /** The steps of any pool make a pool problem, and those of a fit can also be put to all four. */
    public void requireSuits(Scenario scenario) {
        boolean ofSteps =
                this == POOL || (this == FITS && scenario.pool().allocator().isFit());
        if (this != of(scenario) && !(ofSteps && scenario.isPoolOnly())) {
            throw Sheet.refusal(scenario, "this scenario makes a '%s' worksheet".formatted(Keywords.of(of(scenario))));
        }
    }

    /** What a student must be told to answer a question about a run on screen, beyond what the window shows. */
    public List<String> brief(Run run) {
        return switch (this) {
            case POOL, PIPELINE -> List.of();
            case FITS ->
                List.of("A request takes the front of "
                        + SheetRules.hole(run.layout().allocator()) + ".");
            case STREAMS ->
                Stream.concat(
                                StreamSheet.rules(run.scenario()).stream(),
                                Stream.of(
                                        "Only after that does the next frame start. The times below are of a whole frame's upload, compute, readback and render, and a chunk takes an equal share of the first three."))
                        .toList();
            case TASKS -> TaskSheet.brief(run.tasks().orElseThrow());
        };
    }

    /** The working that follows such a question, where its own reasons leave that out. */
    public List<String> debrief(Run run) {
        return this == STREAMS ? List.of(StreamSheet.whyThatLong(StreamSheet.firstFrame(run))) : List.of();
    }

    /** What its generated problems are called. */
    public String title() {
        return title;
    }
}
