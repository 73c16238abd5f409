package org.splitswap.ui.homework;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.TextField;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.course.homework.ClassFolder;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.marking.Roster;
import org.splitswap.course.homework.marking.Student;
import org.splitswap.runtime.pipeline.order.Order;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Workbench;

/** A sheet for each student on a roster. */
final class ClassForm extends Form {
    private static final Student SAMPLE = new Student("s001", "Student 1");

    private final ProblemFields problem;
    private final PathField roster;
    private final IdChoice idColumn;
    private final TextField secret = Controls.named("homework-secret", new TextField());
    private final PathField folder;

    ClassForm(Dialogs dialogs, Workbench workbench) {
        problem = new ProblemFields(this, dialogs, workbench);
        roster = new PathField(
                "homework-roster",
                "a CSV file",
                () -> dialogs.fileToOpen("The roster", "Table", "*.csv", "*.tsv", "*.txt"));
        idColumn = new IdChoice(roster);
        folder = new PathField("homework-folder", "", () -> dialogs.folder("A folder for the sheets"));
        folder.follow(roster, "homework");
        row("Roster", roster, roster.text.textProperty());
        hint("As Moodle, Canvas or a spreadsheet saves it.");
        row("Id column", idColumn, idColumn.valueProperty());
        row("Secret", secret, secret.textProperty());
        hint("A word that students cannot guess. Keep it: an id and the secret always give the same sheet.");
        row("Folder", folder);
        hint("It gets a PDF for each student, key.csv and a blank answers.csv.");
    }

    @Override
    Job.Work<Preview> preview(int widthPixels) {
        Job.Work<ProblemFields.Chosen> chosen = problem.read();
        Optional<Path> list = roster.path();
        Optional<String> column = idColumn.column();
        String word = secret.getText();
        return (progress, notes) -> {
            ProblemSource source = chosen.run(progress, notes).source();
            Optional<Roster> read = list.map(file -> Roster.read(file, column, notes));
            Student first = read.filter(all -> !word.isBlank())
                    .map(all -> all.students().get(0))
                    .orElse(SAMPLE);
            String found = read.map(all -> "%s, with ids from the column '%s'. "
                            .formatted(Counts.of(all.students().size(), "student"), all.idColumn()))
                    .orElse("");
            return Preview.of(
                    ClassFolder.sheet(source.forStudent(first.identity(), word.isBlank() ? "sample" : word), first),
                    widthPixels,
                    found
                            + (read.isPresent() && !word.isBlank()
                                    ? "This is the first one's sheet."
                                    : "This is a sample sheet."));
        };
    }

    @Override
    Order order() {
        Job.Work<ProblemFields.Chosen> chosen = problem.read();
        Path list = roster.require("the roster");
        Optional<String> column = idColumn.column();
        String word = secret.getText();
        if (word.isBlank()) {
            throw new BadInputException("Type a secret.");
        }
        ClassFolder target = new ClassFolder(folder.require("a folder for the sheets"));
        return new Order(List.of(target.key()), (progress, notes) -> {
            ProblemFields.Chosen problems = chosen.run(progress, notes);
            return target.write(
                    problems.source(), Roster.read(list, column, notes), word, problems.inputs(), progress, notes);
        });
    }
}
