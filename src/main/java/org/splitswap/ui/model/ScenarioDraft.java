package org.splitswap.ui.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.splitswap.base.BadInputException;
import org.splitswap.base.WholeFile;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.run.scenario.yaml.Scenarios;

/** A scenario's text while it is being edited: what is wrong with it, and whether it is saved. */
public final class ScenarioDraft {
    private final Workbench workbench;
    private final StringProperty text = new SimpleStringProperty("");
    private final StringProperty kept = new SimpleStringProperty("");
    private final BooleanBinding unsaved = text.isNotEqualTo(kept);
    private final ReadOnlyObjectWrapper<Optional<BadInputException>> problem =
            new ReadOnlyObjectWrapper<>(Optional.empty());
    private final Executor background;
    private final Executor windowThread;

    /** Where data files are looked for, and what messages call the text. */
    private Path source = Path.of("scenario.yaml");

    private boolean sourceIsOwnFile;

    public ScenarioDraft(Workbench workbench, Executor background, Executor windowThread) {
        this.workbench = workbench;
        this.background = background;
        this.windowThread = windowThread;
    }

    public StringProperty text() {
        return text;
    }

    public BooleanExpression unsaved() {
        return unsaved;
    }

    public ReadOnlyObjectProperty<Optional<BadInputException>> problem() {
        return problem.getReadOnlyProperty();
    }

    /** The file that Save writes, unless the text has none yet. */
    public Optional<Path> file() {
        return sourceIsOwnFile ? Optional.of(source) : Optional.empty();
    }

    /** Takes the text of a scenario, unless that would lose typing. Text that was generated is never saved over a file. */
    public void follow(Scenario scenario) {
        if (!unsaved.get()) {
            Optional<String> original = Scenarios.originalText(scenario);
            source = Path.of(original.isPresent() ? scenario.source() : "scenario.yaml");
            sourceIsOwnFile = original.isPresent() && Files.isRegularFile(source);
            kept.set(original.orElseGet(() -> ScenarioWriter.write(scenario)).replaceAll("\\R", "\n"));
            text.set(kept.get());
            problem.set(Optional.empty());
        }
    }

    public void discard() {
        text.set(kept.get());
    }

    /** Looks for the first fault, off the window's thread. */
    public void check() {
        check(scenario -> {});
    }

    /** Runs the text, if nothing is wrong with it. */
    public void run() {
        check(workbench::open);
    }

    /** Saves the text as it is, faults and all. */
    public void saveAs(Path file) {
        WholeFile.write(file, out -> out.write(text.get().getBytes(UTF_8)));
        source = file;
        sourceIsOwnFile = true;
        kept.set(text.get());
    }

    private void check(Consumer<Scenario> ifSound) {
        String checked = text.get();
        Path place = source;
        Executor ifUnchanged = action -> windowThread.execute(() -> {
            if (checked.equals(text.get())) {
                action.run();
            }
        });
        background.execute(() -> {
            try {
                Scenario scenario = ScenarioReader.parse(checked, place);
                ifUnchanged.execute(() -> {
                    problem.set(Optional.empty());
                    ifSound.accept(scenario);
                });
            } catch (BadInputException e) {
                ifUnchanged.execute(() -> problem.set(Optional.of(e)));
            }
        });
    }
}
