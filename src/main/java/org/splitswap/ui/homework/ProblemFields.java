package org.splitswap.ui.homework;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import javafx.scene.control.ChoiceBox;
import org.splitswap.base.InputFiles;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.model.Workbench;

/** The fields that say what homework is made of: a kind of problem, the scenario on screen, or a file. */
final class ProblemFields {
    private static final String ON_SCREEN = "Variants of the scenario on screen";
    private static final String FROM_FILE = "Variants of my own file";

    /** A source of problems, and the files that no output may replace. */
    record Chosen(ProblemSource source, InputFiles inputs) {}

    private final ChoiceBox<String> choice = Controls.named("homework-problem", new ChoiceBox<>());
    private final PathField file;
    private final Workbench workbench;

    ProblemFields(Form form, Dialogs dialogs, Workbench workbench) {
        this.workbench = workbench;
        file = new PathField(
                "homework-scenario",
                "a scenario, with your wording and marks",
                () -> dialogs.fileToOpen("Your problem", "Scenario", "*.yaml", "*.yml"));
        Stream.of(ProblemKind.POOL, ProblemKind.FITS, ProblemKind.PIPELINE, ProblemKind.STREAMS, ProblemKind.TASKS)
                .forEach(kind -> choice.getItems().add(kind.title()));
        choice.getItems().addAll(ON_SCREEN, FROM_FILE);
        choice.getSelectionModel().selectFirst();
        choice.valueProperty().subscribe(value -> Controls.show(file, value.equals(FROM_FILE)));
        form.row("Problem", choice, choice.valueProperty());
        form.row("File", file, file.text.textProperty());
    }

    boolean isOwn() {
        return choice.getValue().equals(ON_SCREEN) || choice.getValue().equals(FROM_FILE);
    }

    Job.Work<Chosen> read() {
        Runner runner = workbench.runner();
        Optional<ProblemKind> kind = Stream.of(ProblemKind.values())
                .filter(each -> each.title().equals(choice.getValue()))
                .findFirst();
        if (kind.isPresent()) {
            return (progress, notes) -> new Chosen(ProblemSource.of(kind.get(), runner), InputFiles.NONE);
        }
        Scenario onScreen = workbench.scenario();
        Optional<Path> own = choice.getValue().equals(FROM_FILE)
                ? Optional.of(file.require("the file of your problem"))
                : Optional.empty();
        return (progress, notes) -> {
            Scenario scenario = own.map(path -> Scenarios.open(path, OptionalLong.empty(), progress))
                    .orElse(onScreen);
            scenario.notes().forEach(notes);
            return new Chosen(ProblemSource.of(scenario, Optional.empty(), runner), Scenarios.inputs(scenario));
        };
    }
}
