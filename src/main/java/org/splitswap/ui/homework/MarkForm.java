package org.splitswap.ui.homework;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Keywords;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.ClassFolder;
import org.splitswap.course.homework.Feedback;
import org.splitswap.course.homework.marking.Gradebook;
import org.splitswap.course.homework.marking.Value;
import org.splitswap.run.engine.Runner;
import org.splitswap.runtime.pipeline.order.Order;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Workbench;

/** Marks a class's answers. The preview is the gradebook itself, so what needs correcting is seen before anything is saved. */
final class MarkForm extends Form {
    private final Runner runner;
    private final PathField key;
    private final PathField answers;
    private final IdChoice idColumn;
    private final PathField marks;
    private final PathField feedback;

    MarkForm(Dialogs dialogs, Workbench workbench) {
        runner = workbench.runner();
        key = new PathField(
                "homework-key", "key.csv, beside the sheets", () -> dialogs.fileToOpen("The key", "Table", "*.csv"));
        answers = new PathField(
                "homework-answers",
                "",
                () -> dialogs.fileToOpen("The students' answers", "Table", "*.csv", "*.tsv", "*.txt"));
        idColumn = new IdChoice(answers);
        marks = new PathField(
                "homework-marks", "", () -> dialogs.target("Save the marks", "marks", "CSV table", ".csv"));
        feedback = new PathField("homework-feedback", "", () -> dialogs.folder("A folder for the feedback"));
        answers.follow(key, "answers.csv");
        marks.follow(key, "marks.csv");
        feedback.follow(key, "feedback");
        row("Key", key, key.text.textProperty());
        row("Answers", answers, answers.text.textProperty());
        hint("Sizes and times may be spelt in any way: 128K, 128 KB and 131072 are one answer.");
        row("Id column", idColumn, idColumn.valueProperty());
        row("Save marks as", marks);
        row("Feedback folder", feedback);
        hint("It gets a PDF for each student, with the working. Leave it empty for none.");
    }

    @Override
    Job.Work<Preview> preview(int widthPixels) {
        if (key.path().isEmpty() || answers.path().isEmpty()) {
            return (progress, notes) -> new Preview(Optional.empty(), List.of(), "Choose the key and the answers.");
        }
        Job.Work<Gradebook> marking = marking();
        return (progress, notes) -> {
            Gradebook gradebook = marking.run(progress, notes);
            List<Gradebook.Result> handedIn = gradebook.results().stream()
                    .filter(Gradebook.Result::handedIn)
                    .toList();
            String mean = handedIn.stream().mapToInt(Gradebook.Result::score).average().stream()
                    .mapToObj(score -> String.format(
                            Locale.ROOT,
                            " Their mean is %.1f of %s.",
                            score,
                            gradebook.key().outOf()))
                    .collect(Collectors.joining());
            Stream<List<String>> rows = gradebook.results().stream()
                    .map(result -> List.of(
                            result.id(),
                            result.score() + " of " + gradebook.key().outOf(),
                            lost(result)));
            return new Preview(
                    Optional.empty(),
                    Stream.concat(Stream.of(List.of("Id", "Score", "Marks lost on")), rows)
                            .toList(),
                    "%s of %s handed in answers.%s"
                            .formatted(
                                    handedIn.size(),
                                    Counts.of(gradebook.results().size(), "student"),
                                    mean));
        };
    }

    @Override
    Order order() {
        Job.Work<Gradebook> marking = marking();
        Path keyFile = key.require("the key");
        Path output = marks.require("where to save the marks");
        new InputFiles(List.of(keyFile, answers.require("the answers"))).requireApart(output);
        Optional<Path> folder = feedback.path();
        return new Order(marks.unconfirmed(), (progress, notes) -> {
            Gradebook gradebook = marking.run(progress, notes);
            // The long work goes first, so that stopping it leaves nothing written.
            String alsoWrote = folder.map(
                            path -> " " + Feedback.write(gradebook, keyFile, path, runner, progress, notes))
                    .orElse("");
            WholeFile.write(output, ClassFolder.csv(gradebook.table()));
            return "Wrote the marks to " + output + "." + alsoWrote;
        });
    }

    private Job.Work<Gradebook> marking() {
        Path keyFile = key.require("the key");
        Path answersFile = answers.require("the answers");
        Optional<String> column = idColumn.column();
        return (progress, notes) -> Gradebook.mark(keyFile, answersFile, column, notes);
    }

    private static String lost(Gradebook.Result result) {
        return result.handedIn()
                ? result.marks().stream()
                        .filter(mark -> mark.verdict() != Value.Verdict.RIGHT)
                        .map(mark -> mark.column().name()
                                + (mark.verdict() == Value.Verdict.WRONG
                                        ? ""
                                        : " (" + Keywords.of(mark.verdict()).replace('-', ' ') + ")"))
                        .collect(Collectors.joining(", "))
                : "no answers";
    }
}
