package org.splitswap.course.exercise.answer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Limits;
import org.splitswap.course.lesson.Lesson;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.run.scenario.StepParser;
import org.splitswap.run.scenario.yaml.Yamls;

/** Steps for a pool, which follow the case's own: one to a line, or the {@code steps} of a scenario. */
public record StepsAnswer() implements EditedAnswer {
    private static final Pattern SCENARIO = Pattern.compile("(?im)^steps\\h*:");

    @Override
    public String word() {
        return "pool-steps";
    }

    @Override
    public String soundness() {
        return "Every step is valid";
    }

    @Override
    public String idle() {
        return "";
    }

    @Override
    public Scenario complete(Scenario given, Submission answer) {
        List<Line> lines = lines(
                answer.text().replace('\u00a0', ' '),
                answer.file().map(Path::toString).orElse("steps"),
                given.pool().conventions().page());
        // A scenario that was saved from the window starts with the case's own steps.
        int own = given.steps().size();
        boolean repeats = SCENARIO.matcher(answer.text()).find()
                && lines.size() >= own
                && lines.subList(0, own).stream().map(Line::operation).toList().equals(given.steps());
        Script script = given.pool().dryRun();
        given.steps().forEach(script::perform);
        List<Operation> steps = new ArrayList<>(given.steps());
        for (Line line : lines.subList(repeats ? own : 0, lines.size())) {
            Lesson.onLine(line.source(), line.number(), () -> script.performAsWritten(line.operation()));
            steps.add(line.operation());
        }
        return given.withSteps(steps);
    }

    @Override
    public String tooMuchChanged() {
        return "The pool, or a step that came with the exercise, has been changed. Undo that, or start again.";
    }

    @Override
    public Optional<String> answerIn(Scenario edited, Scenario given) {
        int own = given.steps().size();
        List<Operation> steps = edited.steps();
        boolean samePool = edited.isPoolOnly()
                && edited.pool().layout().equals(given.pool().layout())
                && edited.pool().autoDefrag().equals(given.pool().autoDefrag());
        return samePool && steps.size() >= own && steps.subList(0, own).equals(given.steps())
                ? Optional.of(steps.stream()
                        .skip(own)
                        .map(step -> step.text(given.pool().conventions().page()) + "\n")
                        .collect(Collectors.joining()))
                : Optional.empty();
    }

    private record Line(String source, int number, Operation operation) {}

    private static List<Line> lines(String text, String source, OptionalLong page) {
        List<Line> found = new ArrayList<>();
        BiConsumer<Integer, String> add = (number, typed) -> Lesson.onLine(
                        source,
                        number,
                        () -> new StepParser(page, name -> false, note -> {})
                                .parse(typed, Limits.POOL_OPERATIONS - found.size()))
                .forEach(operation -> found.add(new Line(source, number, operation)));
        if (SCENARIO.matcher(text).find()) {
            Yamls.parse(text, source, 0, "scenario").section("title", "pool", "steps").get("steps").stream()
                    .flatMap(steps -> steps.listOrOne("a step").stream())
                    .forEach(step -> add.accept(step.node().getStartMark().getLine() + 1, step.parse(typed -> typed)));
            return found;
        }
        List<String> typed = text.lines()
                .map(line -> line.replaceFirst("(^|\\s)#.*", "").strip().replaceFirst("^-\\s+", ""))
                .toList();
        IntStream.range(0, typed.size())
                .filter(index -> !typed.get(index).isEmpty())
                .forEach(index -> add.accept(index + 1, typed.get(index)));
        return found;
    }
}
