package org.splitswap.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.course.exercise.Exercise;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.exercise.Gradescope;
import org.splitswap.course.exercise.Verdict;
import org.splitswap.course.exercise.VerdictReport;
import org.splitswap.course.exercise.answer.EditedAnswer;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.show.export.data.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Check an answer to an exercise, on the model. Exits with 0 for a pass and 3 for a fail.")
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            index = "0",
            paramLabel = "EXERCISE",
            arity = "0..1",
            description = "A bundled exercise's name, or an exercise's file.")
    private @Nullable Path exercise;

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            arity = "0..1",
            description = "The answer: a host loop, a kernel, steps for a pool, or settings.")
    private @Nullable Path file;

    @Option(names = "--json", description = "Print the verdict, or the list, as JSON.")
    private boolean json;

    @Option(
            names = "--gradescope",
            paramLabel = "RESULTS",
            description = "Also write the verdict to this file, as a Gradescope autograder's results.json.")
    private @Nullable Path results;

    @Option(names = "--points", paramLabel = "N", description = "The score for a pass, with --gradescope. Default: 1.")
    private @Nullable Double points;

    @Option(names = "--list", description = "Name the bundled exercises.")
    private boolean list;

    @Option(names = "--task", description = "Print the task, its goals and its cases.")
    private boolean task;

    @Option(names = "--starter", description = "Print the starter, to save and change.")
    private boolean starter;

    @Option(names = "--hint", paramLabel = "N", description = "Print a hint, counting from 1.")
    private @Nullable Integer hint;

    @Option(names = "--solution", description = "Print the solution, and on standard error why it works.")
    private boolean solution;

    @Option(names = "--device", hidden = true, description = "Ignored: checking always uses the model.")
    private String device = "model";

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        DeviceChoice.parse(device);
        if (results != null && file == null) {
            throw new BadInputException("--gradescope goes with an exercise and an answer's FILE");
        }
        if (points != null && (results == null || !Double.isFinite(points) || points <= 0)) {
            throw new BadInputException("--points goes with --gradescope, and must be more than 0");
        }
        if (list && exercise == null) {
            list();
            return 0;
        }
        long requests = Stream.of(file != null, task, starter, hint != null, solution)
                .filter(given -> given)
                .count();
        if (exercise == null || list) {
            throw new BadInputException(
                    "give an exercise and an answer, as in 'check longest-stage mine.c'; or --list alone, to name the exercises");
        }
        Exercise read = Exercises.open(exercise);
        if (requests != 1) {
            throw new BadInputException(
                    "after the exercise, give one of FILE, --task, --starter, --hint N and --solution");
        }
        if (file != null) {
            return check(read, file);
        }
        if (json) {
            throw new BadInputException("--json goes with an answer's FILE, or with --list");
        }
        show(read);
        return 0;
    }

    private void list() {
        List<Exercise> all = Exercises.names().stream().map(Exercises::bundled).toList();
        if (json) {
            Json.writeObject(
                    terminal.out(),
                    out -> Json.writeArray(out, "exercises", all, one -> fields -> {
                        fields.writeStringField("name", one.source());
                        fields.writeStringField("title", one.title());
                        fields.writeStringField("answer", one.kind().word());
                    }));
            return;
        }
        int width = all.stream().mapToInt(one -> one.source().length()).max().orElse(1);
        all.forEach(one -> terminal.print(String.format(
                Locale.ROOT,
                "%-" + width + "s  %-10s  %s",
                one.source(),
                one.kind().word(),
                one.title())));
    }

    private void show(Exercise read) {
        if (task) {
            terminal.print(read.title());
            terminal.print("");
            read.task().lines().forEach(terminal::print);
            terminal.print("");
            terminal.print("Goals:");
            read.goals().forEach(goal -> terminal.print("- " + read.wordsOf(goal)));
            terminal.print("");
            terminal.print(
                    "Cases: " + read.cases().stream().map(Exercise.Case::name).collect(Collectors.joining("; ")));
            if (read.kind() instanceof EditedAnswer) { // what to choose depends on what the cases hold
                for (Exercise.Case one : read.cases()) {
                    terminal.print("");
                    ScenarioWriter.write(one.scenario()).lines().forEach(terminal::print);
                }
            }
        } else if (hint != null) {
            if (hint < 1 || hint > read.hints().size()) {
                throw BadInputException.at(
                        read.source(),
                        0,
                        "there is no hint %s; it has %s, counted from 1"
                                .formatted(hint, Counts.of(read.hints().size(), "hint")));
            }
            read.hints().get(hint - 1).lines().forEach(terminal::print);
        } else {
            (starter ? read.starter() : read.solution()).text().lines().forEach(terminal::print);
            if (solution) {
                terminal.out().flush();
                read.explanation().lines().forEach(terminal::note);
            }
        }
    }

    private int check(Exercise read, Path answer) {
        read.cases().stream()
                .flatMap(one -> one.scenario().notes().stream())
                .distinct()
                .forEach(terminal::note);
        Gradescope gradescope = new Gradescope(read, Objects.requireNonNullElse(points, 1.0));
        if (results != null) {
            Exercises.inputs(read).and(InputFiles.of(answer)).requireApart(results);
        }
        Submission submission;
        try {
            submission = Submission.read(answer);
        } catch (BadInputException e) {
            if (results == null) {
                throw e;
            }
            gradescope.write(e, answer, results);
            terminal.note(String.valueOf(e.getMessage()));
            return Main.NOT_PASSED;
        }
        Verdict verdict = Verdict.of(read, submission, new Runner(terminal.devices()), terminal.progress());
        if (results != null) {
            gradescope.write(verdict, results);
        }
        if (json) {
            VerdictReport.write(verdict, terminal.out());
        } else {
            VerdictReport.lines(verdict).forEach(terminal::print);
        }
        return verdict.passed() ? 0 : Main.NOT_PASSED;
    }
}
