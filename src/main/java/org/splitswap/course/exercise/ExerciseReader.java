package org.splitswap.course.exercise;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.course.exercise.answer.AnswerKind;
import org.splitswap.course.exercise.answer.KernelAnswer;
import org.splitswap.course.exercise.answer.SettingsAnswer;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.course.lesson.Lesson;
import org.splitswap.course.lesson.Markdown;
import org.splitswap.course.lesson.Prose;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.yaml.ScenarioReader;

/** Reads and checks an exercise's Markdown. Every refusal names its file, line and cause. */
final class ExerciseReader {
    private static final Pattern CASE = Pattern.compile("(?i)case\\b[\\s:]*(.*)");

    /** What may follow "## ". */
    private enum Purpose {
        STARTER,
        CASE,
        GOALS,
        HINTS,
        SOLUTION
    }

    /** The blocks under one heading. */
    private record Section(String title, int line, List<Node> blocks) {
        Optional<FencedCodeBlock> code() {
            return blocks.stream()
                    .filter(FencedCodeBlock.class::isInstance)
                    .map(FencedCodeBlock.class::cast)
                    .findFirst();
        }

        Stream<Node> besideCode() {
            return blocks.stream().filter(block -> !code().equals(Optional.of(block)));
        }
    }

    private final Path file;
    private final String source;
    private final Map<Purpose, List<Section>> sections = new EnumMap<>(Purpose.class);

    private ExerciseReader(Path file) {
        this.file = file;
        source = file.toString();
    }

    static Exercise parse(String text, Path file) {
        return Markdown.read(text, file, new ExerciseReader(file)::exercise);
    }

    /** Whether some Markdown is meant as an exercise, even a faulty one, and not as a lesson. */
    static boolean recognises(String text, Path file) {
        return Markdown.read(text, file, blocks -> {
            List<String> titles = blocks.stream()
                    .filter(ExerciseReader::startsSection)
                    .map(block -> title(block).toLowerCase(Locale.ROOT))
                    .toList();
            boolean hasPage = blocks.stream()
                    .anyMatch(block -> block instanceof FencedCodeBlock code
                            && code.getInfo().strip().matches("(?i)(ya?ml\\s+)?page"));
            return !hasPage
                    && (titles.contains("starter")
                            || (titles.contains("goals")
                                    && titles.contains("solution")
                                    && titles.stream().anyMatch(CASE.asMatchPredicate())));
        });
    }

    private Exercise exercise(List<Node> blocks) {
        if (blocks.isEmpty() || !(blocks.get(0) instanceof Heading title) || title.getLevel() != 1) {
            throw fault(1, "an exercise starts with its title, such as '# Make this loop overlap'");
        }
        Section opening = new Section(Markdown.words(title), 1, new ArrayList<>());
        Section current = opening;
        for (Node block : blocks.subList(1, blocks.size())) {
            if (startsSection(block)) {
                current = open(block);
            } else {
                current.blocks().add(block);
            }
        }
        Section starter = required(Purpose.STARTER).get(0);
        Section solution = required(Purpose.SOLUTION).get(0);
        Prose task = prose(Stream.concat(opening.blocks().stream(), starter.besideCode()));
        if (task.isEmpty()) {
            throw fault(1, "an exercise needs a task: some text below its title");
        }
        List<Section> cases = required(Purpose.CASE);
        List<Scenario> scenarios = cases.stream()
                .map(one -> scenario(one, listing(solution)).withTitle(opening.title() + ": " + name(one)))
                .toList();
        AnswerKind kind = Lesson.onLine(
                        source,
                        starter.line(),
                        () -> SettingsAnswer.of(listing(starter).inFile(source), scenarios))
                .map(AnswerKind.class::cast)
                .orElseGet(() -> kind(cases, scenarios));
        List<Goal> shared = goals(optional(Purpose.GOALS), kind, scenarios.get(0));
        return new Exercise(
                source,
                opening.title(),
                task,
                kind,
                listing(starter),
                hints(),
                listing(solution),
                prose(solution.besideCode()),
                IntStream.range(0, cases.size())
                        .mapToObj(index -> oneCase(cases.get(index), scenarios.get(index), kind, shared))
                        .toList());
    }

    private static boolean startsSection(Node block) {
        return block instanceof Heading heading && heading.getLevel() <= 2;
    }

    private static String title(Node heading) {
        return Markdown.words(heading)
                .replaceAll("\\s+", " ")
                .replaceFirst(" ?:$", "")
                .strip();
    }

    private Section open(Node heading) {
        Section section = new Section(title(heading), Markdown.line(heading), new ArrayList<>());
        Purpose purpose = CASE.matcher(section.title()).matches()
                ? Purpose.CASE
                : Lesson.onLine(
                        source, section.line(), () -> Keywords.parse(section.title(), "heading", Purpose.class));
        List<Section> alike = sections.computeIfAbsent(purpose, unused -> new ArrayList<>());
        if (alike.stream().anyMatch(other -> other.title().equalsIgnoreCase(section.title()))) {
            throw fault(section.line(), "there is already a section '" + section.title() + "'");
        }
        alike.add(section);
        return section;
    }

    private List<Section> required(Purpose purpose) {
        List<Section> found = sections.get(purpose);
        if (found == null) {
            String heading =
                    purpose == Purpose.CASE ? "Case: NAME" : purpose == Purpose.STARTER ? "Starter" : "Solution";
            throw fault(1, "an exercise needs a section '## " + heading + "'");
        }
        return found;
    }

    private Stream<Node> optional(Purpose purpose) {
        return sections.getOrDefault(purpose, List.of()).stream().flatMap(section -> section.blocks().stream());
    }

    private Exercise.Listing listing(Section section) {
        FencedCodeBlock code = section.code()
                .orElseThrow(() -> fault(
                        section.line(), "'" + section.title() + "' needs a block of code, between two lines of ```"));
        if (code.getClosingFenceLength() == null) {
            throw fault(Markdown.line(code), "this block of code has no ``` line to end it");
        }
        return new Exercise.Listing(code.getLiteral(), Markdown.line(code));
    }

    /** A launch gets the solution as its source, with the lines that it has in this file. */
    private Scenario scenario(Section section, Exercise.Listing solution) {
        Exercise.Listing yaml = listing(section);
        KernelSource kernel =
                new KernelSource.FromFile(file, solution.inFile(source).text());
        Scenario scenario = ScenarioReader.parse(yaml.text(), file, yaml.linesAbove(), Optional.of(kernel));
        if (scenario.launch()
                .filter(launch -> !launch.source().equals(kernel) || launch.onlyGroup())
                .isPresent()) {
            throw fault(
                    section.line(),
                    "the answer is a case's source, and all of the launch is checked, so it cannot have 'source' or 'only-group'");
        }
        return scenario;
    }

    private static String name(Section section) {
        String name = CASE.matcher(section.title()).replaceFirst("$1");
        return name.matches("\\d*") ? section.title().toLowerCase(Locale.ROOT) : name;
    }

    private AnswerKind kind(List<Section> cases, List<Scenario> scenarios) {
        List<AnswerKind> kinds = IntStream.range(0, cases.size())
                .mapToObj(index ->
                        Lesson.onLine(source, cases.get(index).line(), () -> AnswerKind.of(scenarios.get(index))))
                .toList();
        IntStream.range(0, cases.size())
                .filter(index -> !kinds.get(index).equals(kinds.get(0)))
                .findFirst()
                .ifPresent(index -> {
                    throw fault(
                            cases.get(index).line(),
                            "one answer serves every case, so either all of them have a '%s' or none has"
                                    .formatted(
                                            kinds.stream().anyMatch(KernelAnswer.class::isInstance)
                                                    ? "launch"
                                                    : "pipeline"));
                });
        return kinds.get(0);
    }

    private Exercise.Case oneCase(Section section, Scenario scenario, AnswerKind kind, List<Goal> shared) {
        List<Goal> goals = Stream.of(
                        List.<Goal>of(new Goal.Runs(kind.soundness())),
                        shared,
                        goals(section.besideCode(), kind, scenario))
                .flatMap(List::stream)
                .distinct()
                .toList();
        if (goals.size() == 1) {
            throw fault(section.line(), "this case has no goal; list some under '## Goals'");
        }
        return new Exercise.Case(name(section), section.line(), scenario, goals);
    }

    /** Other text is refused, since a goal that lost its dash would otherwise be left out without a word. */
    private List<Goal> goals(Stream<Node> blocks, AnswerKind kind, Scenario given) {
        return blocks.filter(block -> !prose(Stream.of(block)).isEmpty())
                .flatMap(block -> {
                    if (!(block instanceof ListBlock)) {
                        throw fault(
                                Markdown.line(block),
                                "only goals can stand here, each on a line that starts with '- '");
                    }
                    return Markdown.children(block);
                })
                .map(item -> Lesson.onLine(
                        source,
                        Markdown.line(item),
                        () -> Goal.parse(
                                Markdown.words(item)
                                        .replaceAll("\\s+", " ")
                                        .strip()
                                        .replaceFirst("\\.$", ""),
                                kind,
                                given,
                                source,
                                Markdown.line(item))))
                .toList();
    }

    /** Each item of a list is a hint, and so is each paragraph. A block of code belongs to the hint above it. */
    private List<Prose> hints() {
        List<List<Node>> hints = new ArrayList<>();
        optional(Purpose.HINTS)
                .flatMap(block -> block instanceof ListBlock ? Markdown.children(block) : Stream.of(block))
                .forEach(block -> {
                    if (hints.isEmpty() || !(block instanceof FencedCodeBlock)) {
                        hints.add(new ArrayList<>());
                    }
                    hints.get(hints.size() - 1).add(block);
                });
        return hints.stream()
                .map(blocks -> prose(blocks.stream()))
                .filter(hint -> !hint.isEmpty())
                .toList();
    }

    private Prose prose(Stream<Node> blocks) {
        return Markdown.prose(blocks, file);
    }

    private BadInputException fault(int line, String reason) {
        return BadInputException.at(source, line, reason);
    }
}
