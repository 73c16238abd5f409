package org.splitswap.course.homework.generate;

import java.text.Normalizer;
import java.util.Optional;
import java.util.Random;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.course.homework.problem.Wording;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Scenarios;

/**
 * What homework is made of: a kind of problem, or a lecturer's own.
 *
 * @param own the lecturer's problem as it is written
 */
public record ProblemSource(ProblemKind kind, Optional<Problem> own, Wording wording, Solver solver) {
    public static ProblemSource of(ProblemKind kind, Runner runner) {
        return new ProblemSource(kind, Optional.empty(), Wording.USUAL, new Solver(runner));
    }

    /** A lecturer's scenario, as the kind of problem that is wanted or else as the one that it suggests. */
    public static ProblemSource of(Scenario scenario, Optional<ProblemKind> wanted, Runner runner) {
        ProblemKind kind = wanted.orElseGet(() -> ProblemKind.of(scenario));
        kind.requireSuits(scenario);
        Solver solver = new Solver(runner);
        Problem problem = solver.solve(kind, scenario);
        Wording wording = Scenarios.originalText(scenario)
                .map(text -> Wording.read(text, problem))
                .orElse(Wording.USUAL);
        return new ProblemSource(kind, Optional.of(problem), wording, solver);
    }

    public String title() {
        return own.map(problem -> problem.scenario().title()).orElse(kind.title());
    }

    /** The lecturer's problem with its own numbers. */
    public Problem asWritten() {
        return wording.applyTo(own.orElseThrow());
    }

    /** With a secret, all seeds give problems that are equally hard, and that nobody else can make. */
    public Problem forSeed(long seed, Optional<String> secret) {
        if (secret.isPresent()) {
            return drawn(Dice.forWords("seed", Keywords.of(kind), checked(secret.get()), Long.toString(seed)));
        }
        return own.isPresent() ? drawn(Dice.forSeed(kind, seed)) : solver.solve(kind, Seeded.draw(kind, seed, solver));
    }

    /** The same id and secret always give the same problem, whoever else is in the class. */
    public Problem forStudent(String id, String secret) {
        return drawn(Dice.forWords("student", Keywords.of(kind), checked(secret), id));
    }

    private Problem drawn(Random random) {
        Scenario scenario = own.map(
                        problem -> new Variants(kind, problem.scenario(), wording.spread(), solver).draw(random))
                .orElseGet(() -> Even.draw(kind, random, solver));
        return wording.applyTo(solver.solve(kind, scenario));
    }

    private static String checked(String secret) {
        if (secret.isBlank()) {
            throw new BadInputException("the secret is empty; give a word that your students cannot guess");
        }
        return Normalizer.normalize(secret.strip(), Normalizer.Form.NFC);
    }
}
