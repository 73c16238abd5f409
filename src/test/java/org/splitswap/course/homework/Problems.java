package org.splitswap.course.homework;

import java.util.List;
import java.util.Optional;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.export.Handouts;

/** Problems for tests. */
public final class Problems {
    public static final Runner RUNNER = new Runner(Runs.NO_OPENCL);

    private Problems() {}

    public static ProblemSource of(ProblemKind kind) {
        return ProblemSource.of(kind, RUNNER);
    }

    public static ProblemSource own(Scenario scenario) {
        return ProblemSource.of(scenario, Optional.empty(), RUNNER);
    }

    /** A scenario's sheet and solution, as Markdown. */
    public static String solved(Scenario scenario, ProblemKind kind) {
        return Handouts.markdown(Worksheets.of(
                List.of(ProblemSource.of(scenario, Optional.of(kind), RUNNER).asWritten()), true));
    }

    static String sheet(Problem problem) {
        return Handouts.markdown(Worksheets.of(List.of(problem), false));
    }
}
