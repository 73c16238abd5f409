package org.splitswap.course.homework.problem;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Phrases;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.YamlValue;
import org.splitswap.run.scenario.yaml.Yamls;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.paper.Handout;

/**
 * A lecturer's own text and marks for a problem, from the {@code homework} section of its scenario.
 *
 * @param text comes before the rules. A given stands in it as {@code {{A}}}, so that it is true of every variant.
 * @param marks by an answer's name, or by how several names begin, such as "address"; an answer with 0 is not asked for
 * @param spread the share by which a variant's sizes and times may differ from the scenario's
 */
public record Wording(String text, Map<String, Integer> marks, double spread) {
    public static final Wording USUAL = new Wording("", Map.of(), 0.5);

    private static final int MOST_MARKS = 100;
    private static final double MOST_SPREAD = 0.9;
    private static final Pattern GIVEN = Pattern.compile("\\{\\{\\s*(.*?)\\s*}}");

    /** Reads the section from a scenario's text, and checks it against the problem as that is written. */
    public static Wording read(String yaml, Problem problem) {
        return Yamls.parse(yaml, problem.scenario().source(), 0, "scenario")
                .section(ScenarioReader.KEYS.toArray(String[]::new))
                .get("homework")
                .map(value -> read(value.section("text", "marks", "vary"), problem))
                .orElse(USUAL);
    }

    private static Wording read(YamlValue.Section section, Problem problem) {
        Map<String, Integer> marks = new LinkedHashMap<>();
        section.get("marks")
                .ifPresent(all -> all.entries()
                        .forEach((name, value) -> marks.put(name, value.parse(number -> {
                            if (problem.answers().stream().noneMatch(answer -> covers(name, answer))) {
                                throw new BadInputException("no answer is named '%s', or begins so; the answers are %s"
                                        .formatted(
                                                name,
                                                Phrases.and(problem.answers().stream()
                                                        .map(Answer::name)
                                                        .toList())));
                            }
                            return Counts.parse(number, "marks", 0, MOST_MARKS);
                        }))));
        String text = section.parse("text", words -> {
                    filled(words, problem.scenario());
                    return words;
                })
                .orElse("");
        double spread = section.parse("vary", percent -> {
                    double share = Counts.parsePercent(percent);
                    if (share > MOST_SPREAD) {
                        throw new BadInputException("'vary' can be at most " + Counts.percent(MOST_SPREAD));
                    }
                    return share;
                })
                .orElse(USUAL.spread);
        Wording wording = new Wording(text, Collections.unmodifiableMap(marks), spread);
        if (wording.applyTo(problem).asks().isEmpty()) {
            throw Sheet.refusal(problem.scenario(), "every answer has 0 marks, so nothing is left to ask");
        }
        return wording;
    }

    public Problem applyTo(Problem problem) {
        Stream<Handout.Item> paragraphs = text.isBlank()
                ? Stream.empty()
                : Stream.of(filled(text, problem.scenario()).split("\\R\\s*\\R", -1))
                        .map(paragraph -> new Handout.Words(paragraph.strip().replaceAll("\\s+", " ")));
        List<Ask> asks = problem.asks().stream()
                .map(ask -> new Ask(
                        ask.text(),
                        ask.ifNone(),
                        ask.answers().stream()
                                .map(this::marked)
                                .filter(answer -> answer.marks() > 0)
                                .toList()))
                .filter(ask -> !ask.answers().isEmpty())
                .toList();
        return new Problem(
                problem.scenario(),
                problem.code(),
                Stream.concat(paragraphs, problem.statement().stream()).toList(),
                problem.scratch(),
                asks,
                problem.working());
    }

    /** The longest name that covers it decides, so "address-A" overrides "address". */
    private Answer marked(Answer answer) {
        return marks.entrySet().stream()
                .filter(entry -> covers(entry.getKey(), answer))
                .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                .map(entry -> answer.withMarks(entry.getValue()))
                .orElse(answer);
    }

    private static boolean covers(String name, Answer answer) {
        return (answer.name() + "-").regionMatches(true, 0, name + "-", 0, name.length() + 1);
    }

    private static String filled(String text, Scenario scenario) {
        Map<String, String> givens = givens(scenario);
        return GIVEN.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(Optional.ofNullable(givens.get(found.group(1)))
                        .orElseThrow(() -> new BadInputException("'%s' is not given in this problem; use one of: %s"
                                .formatted(found.group(), String.join(", ", givens.keySet()))))));
    }

    /** All that a variant may change. A block that is asked for twice stands for its first size. */
    private static Map<String, String> givens(Scenario scenario) {
        Map<String, String> givens = new LinkedHashMap<>();
        List<Long> holes = scenario.pool().conventions().holes();
        for (Operation step : scenario.steps()) {
            if (step instanceof Operation.Request request) {
                givens.putIfAbsent(
                        request.name(),
                        Unit.ofSizes(LongStream.of(request.bytes())).text(request.bytes()));
            }
        }
        for (int hole = 0; hole < holes.size(); hole++) {
            givens.put(
                    "hole-" + (hole + 1),
                    Unit.ofSizes(LongStream.of(holes.get(hole))).text(holes.get(hole)));
        }
        scenario.ring()
                .flatMap(RingSettings::stageTimes)
                .ifPresent(times -> Stream.of(Stage.values())
                        .forEach(stage -> givens.put(stage.lane(), Sheet.given(times.nanos(stage)))));
        scenario.tasks()
                .ifPresent(tasks -> tasks.tasks()
                        .forEach(task -> task.node()
                                .expectedNanos()
                                .forEach((kind, nanos) ->
                                        givens.put(task.node().name() + "-" + Keywords.of(kind), Sheet.given(nanos)))));
        return givens;
    }
}
