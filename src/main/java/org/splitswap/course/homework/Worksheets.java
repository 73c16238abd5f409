package org.splitswap.course.homework;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.show.figure.paper.Handout;

/** Puts problems together as a handout: the sheets first, and then, if they are wanted, one key and the worked solutions. */
public final class Worksheets {
    public static final int MOST_SHEETS = 500;

    /** A scenario that has run, set as a problem. */
    public record Problem(Run run) {
        String title() {
            return run.scenario().title() + ", sheet " + code();
        }

        /** Tells the sheets of a class apart. It is made from the problem, so it says nothing about the seed. */
        String code() {
            return UUID.nameUUIDFromBytes(ScenarioWriter.write(run.scenario()).getBytes(UTF_8))
                    .toString()
                    .substring(0, 6)
                    .toUpperCase(Locale.ROOT);
        }

        Sheet sheet() {
            return switch (ProblemKind.of(run.scenario())) {
                case POOL -> new PoolSheet(run);
                case PIPELINE -> new PipelineSheet(run);
                case TASKS -> new TaskSheet(run);
            };
        }
    }

    private Worksheets() {}

    public static Handout of(List<Problem> problems, boolean withAnswers) {
        List<Handout.Item> items = new ArrayList<>();
        for (Problem problem : problems) {
            items.add(new Handout.Title(problem.title()));
            items.add(new Handout.Words("Name: " + "_".repeat(40)));
            items.addAll(problem.sheet().problem());
        }
        if (withAnswers && problems.size() > 1) {
            items.add(new Handout.Title("Key"));
            items.add(Sheet.table(
                    List.of("Sheet", "Answer"),
                    problems.stream().sorted(Comparator.comparing(Problem::code)),
                    problem -> List.of(problem.code(), problem.sheet().key())));
        }
        for (Problem problem : withAnswers ? problems : List.<Problem>of()) {
            items.add(new Handout.Title("Solution: " + problem.title()));
            items.addAll(problem.sheet().solution());
        }
        return new Handout(problems.get(0).run().scenario().title(), items);
    }
}
