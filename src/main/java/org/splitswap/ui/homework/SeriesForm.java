package org.splitswap.ui.homework;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import org.splitswap.base.Counts;
import org.splitswap.base.Inputs;
import org.splitswap.course.homework.Series;
import org.splitswap.course.homework.Worksheets;
import org.splitswap.course.homework.bank.Bank;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.runtime.pipeline.order.Order;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Workbench;

/** A range of problems in one file: a question bank, or sheets with no names on them. */
final class SeriesForm extends Form {
    /** What the problems are written as. */
    enum Target {
        MOODLE("Moodle question bank", ".xml", true),
        CANVAS("Canvas quiz (QTI)", ".zip", true),
        PDF("PDF of the sheets", ".pdf", false),
        SOLVED_PDF("PDF, with a key and solutions", ".pdf", true),
        MARKDOWN("Markdown of the sheets", ".md", false),
        SOLVED_MARKDOWN("Markdown, with a key and solutions", ".md", true);

        private final String words;
        private final String ending;
        private final boolean withAnswers;

        Target(String words, String ending, boolean withAnswers) {
            this.words = words;
            this.ending = ending;
            this.withAnswers = withAnswers;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    private final ProblemFields problem;
    private final TextField seeds = Controls.named("homework-seeds", new TextField("1-30"));
    private final TextField secret = Controls.named("homework-secret", new TextField());
    private final ChoiceBox<Target> target = Controls.named("homework-format", new ChoiceBox<>());
    private final PathField file;

    SeriesForm(Dialogs dialogs, Workbench workbench, Target first) {
        problem = new ProblemFields(this, dialogs, workbench);
        target.getItems().addAll(Target.values());
        target.setValue(first);
        file = new PathField(
                "homework-output",
                "",
                () -> dialogs.target(
                        "Save the problems", "problems", target.getValue().words, target.getValue().ending));
        target.valueProperty()
                .subscribe((old, now) -> file.show(
                        file.text.getText().replaceFirst("(?i)" + Pattern.quote(old.ending) + "$", now.ending)));
        row("Seeds", seeds, seeds.textProperty());
        hint("A problem for each. Leave it empty for your own problem as it is written.");
        row("Secret", secret, secret.textProperty());
        hint("With a secret, the problems are equally hard, and students cannot make them from the seeds.");
        row("Format", target, target.valueProperty());
        row("Save as", file);
    }

    @Override
    Job.Work<Preview> preview(int widthPixels) {
        Job.Work<ProblemFields.Chosen> chosen = problem.read();
        Optional<Counts.Bounds> range = range().map(Series::range);
        Optional<String> word = secret();
        String inQuiz = Bank.of(Path.of(target.getValue().ending)).isPresent()
                ? " In the quiz, each box is a gap that marks itself."
                : "";
        return (progress, notes) -> {
            ProblemSource source = chosen.run(progress, notes).source();
            Problem first = range.map(all -> source.forSeed(all.first(), word)).orElseGet(source::asWritten);
            return Preview.of(
                    Worksheets.of(List.of(first), false),
                    widthPixels,
                    range.filter(all -> all.last() > all.first())
                                    .map(all ->
                                            "The first of " + Counts.of(all.last() - all.first() + 1, "problem") + ".")
                                    .orElse("One problem.")
                            + inQuiz);
        };
    }

    @Override
    Order order() {
        Job.Work<ProblemFields.Chosen> chosen = problem.read();
        Optional<String> range = range();
        Optional<String> word = secret();
        Target format = target.getValue();
        Path typed = file.require("where to save");
        boolean complete = Inputs.hasEnding(typed, format.ending);
        Path output = complete ? typed : Path.of(typed + format.ending);
        return new Order(complete ? file.unconfirmed() : List.of(output), (progress, notes) -> {
            ProblemFields.Chosen problems = chosen.run(progress, notes);
            problems.inputs().requireApart(output);
            ProblemSource source = problems.source();
            Series series = range.map(all -> Series.of(source, all, word, progress, notes))
                    .orElseGet(() -> new Series(source, List.of(source.asWritten())));
            series.write(output, format.withAnswers, progress, notes);
            return "Wrote %s to %s.".formatted(Counts.of(series.problems().size(), "problem"), output);
        });
    }

    private Optional<String> range() {
        return problem.isOwn() && seeds.getText().isBlank() ? Optional.empty() : Optional.of(seeds.getText());
    }

    private Optional<String> secret() {
        return Optional.of(secret.getText()).filter(word -> !word.isBlank());
    }
}
