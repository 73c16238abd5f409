package org.splitswap.course.exercise.answer;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Phrases;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.run.scenario.yaml.ScenarioKeys;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;

/**
 * Values for some of a scenario's keys, as YAML. A whole scenario will do too, if it is a case with only those keys changed.
 *
 * @param starter its keys are those that may change, and its values stand where an answer gives none
 */
public record SettingsAnswer(ScenarioKeys starter, List<Scenario> cases) implements EditedAnswer {
    private static final Pattern SECTION = Pattern.compile("(?m)^(pool|pipeline|scheduler|tasks)\\h*:");
    private static final Pattern WHOLE = Pattern.compile("(?m)^(title|steps)\\h*:");

    /** Empty if the starter is no part of a scenario. */
    public static Optional<SettingsAnswer> of(Submission starter, List<Scenario> cases) {
        if (cases.stream().anyMatch(one -> one.launch().isPresent())
                || !SECTION.matcher(starter.text()).find()
                || WHOLE.matcher(starter.text()).find()) {
            return Optional.empty();
        }
        ScenarioKeys given = keysOf(starter);
        for (Scenario one : cases) {
            given.setIn(one);
            boolean lacksLane = one.tasks()
                    .map(TasksSpec::scheduler)
                    .filter(lanes -> lanes.streams() == 0 || lanes.workers() == 0)
                    .isPresent();
            if (lacksLane && given.paths().stream().anyMatch(SettingsAnswer::countsLanes)) {
                throw new BadInputException(
                        "an answer may add lanes, so give each case a stream and a worker; the starter may take them away");
            }
        }
        return Optional.of(new SettingsAnswer(given, cases));
    }

    public boolean changesPool() {
        return starter.paths().stream().anyMatch(path -> path.get(0).equals("pool"));
    }

    /** A scenario forgets its tasks' times for a kind of lane that it lacks. */
    private static boolean countsLanes(List<String> path) {
        return path.get(0).equals("scheduler") && !path.contains("policy");
    }

    @Override
    public String word() {
        return "settings";
    }

    @Override
    public String soundness() {
        return "The settings are valid, and the scenario runs to its end";
    }

    @Override
    public String idle() {
        return "{}";
    }

    @Override
    public Scenario complete(Scenario given, Submission answer) {
        if (!WHOLE.matcher(answer.text()).find()) {
            return set(keysOf(answer), given);
        }
        Path file = answer.file().orElse(Path.of(word()));
        Scenario whole = ScenarioReader.parse(answer.text(), file);
        String own = cases.stream()
                .flatMap(one -> answerIn(whole, one).stream())
                .findFirst()
                .orElseThrow(() -> BadInputException.at(
                        file.toString(), 0, "this scenario is none of the cases; only " + names() + " may differ"));
        return complete(given, Submission.typed(own));
    }

    @Override
    public Optional<String> answerIn(Scenario edited, Scenario given) {
        String answer = ScenarioKeys.write(starter.valuesIn(edited));
        try {
            return Optional.of(answer)
                    .filter(text -> ScenarioWriter.settings(set(keysOf(Submission.typed(text)), given))
                            .equals(ScenarioWriter.settings(ScenarioWriter.withProgramText(edited))));
        } catch (BadInputException e) {
            return Optional.empty(); // the values only suit a scenario that differs in more
        }
    }

    @Override
    public String tooMuchChanged() {
        return "Only " + names() + " may change. Undo the other changes, or start again.";
    }

    /** Every case runs with the starter's values. */
    @Override
    public boolean isToBlameFor(BadInputException refusal) {
        return true;
    }

    private Scenario set(ScenarioKeys typed, Scenario given) {
        ScenarioKeys own = typed.among(starter.paths());
        return own.setIn(
                starter.without(path -> countsLanes(path) && own.paths().contains(path))
                        .setIn(given));
    }

    private String names() {
        return Phrases.and(starter.paths().stream()
                .map(path -> "'" + path.get(path.size() - 1) + "'" + (path.size() > 2 ? " of " + path.get(1) : ""))
                .toList());
    }

    private static ScenarioKeys keysOf(Submission answer) {
        return ScenarioKeys.parse(
                answer.text(), answer.file().map(Path::toString).orElse("settings"));
    }
}
