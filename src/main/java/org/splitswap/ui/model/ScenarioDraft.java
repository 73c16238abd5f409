package org.splitswap.ui.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
import org.splitswap.base.InputFiles;
import org.splitswap.base.Inputs;
import org.splitswap.base.WholeFile;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.runtime.memory.PoolEvent;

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

    /** The source's text when it was last read or written here, if Save writes to it. */
    private Optional<String> onDisk = Optional.empty();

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
        return onDisk.map(known -> source);
    }

    /** Takes the text of a scenario, unless that would lose typing. Text that was generated is never saved over a file. */
    public void follow(Scenario scenario) {
        if (!unsaved.get()) {
            Optional<String> original = Scenarios.originalText(scenario);
            source = Path.of(original.isPresent() ? scenario.source() : "scenario.yaml");
            onDisk = Files.isRegularFile(source) ? original : Optional.empty();
            take(original.orElseGet(() -> generated(scenario)));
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

    /** Whether this is the text's own file, and another program has changed it since it was read or saved here. */
    public boolean hasChangedOnDisk(Path file) {
        try {
            return onDisk.isPresent()
                    && InputFiles.isSame(file, source)
                    && !Inputs.text(source).equals(onDisk.get());
        } catch (BadInputException e) {
            return true; // it could be read before
        }
    }

    /** Takes up a change on disk, unless that would lose typing. Says whether it did. */
    public boolean refresh() {
        boolean due = !unsaved.get() && hasChangedOnDisk(source);
        if (due) {
            reload();
        }
        return due;
    }

    /** Takes the file's text as it is now, in place of any typing. */
    public void reload() {
        String latest = Inputs.text(source);
        onDisk = Optional.of(latest);
        take(latest);
    }

    /** Saves the text as it is, faults and all, but not over a change that was made elsewhere. */
    public void saveAs(Path file) {
        if (hasChangedOnDisk(file)) {
            throw BadInputException.at(file.toString(), 0, "another program has changed it");
        }
        overwrite(file);
    }

    /** Saves the text whatever has become of the file. A file's line ends stay as they were. */
    public void overwrite(Path file) {
        Scenarios.dataFiles(workbench.scenario()).requireApart(file);
        String saved = onDisk.orElse("").contains("\r\n") ? text.get().replace("\n", "\r\n") : text.get();
        WholeFile.write(file, out -> out.write(saved.getBytes(UTF_8)));
        source = file;
        onDisk = Optional.of(saved);
        kept.set(text.get());
    }

    /** A second try of a request that this pool serves at once would be refused in a file, so it becomes a comment. */
    private String generated(Scenario scenario) {
        Run run = workbench.playback().run().orElse(null);
        if (run == null
                || !run.scenario().equals(scenario)
                || scenario.snapshot().isPresent()) {
            return ScenarioWriter.write(scenario);
        }
        Trace<RunState> trace = run.trace();
        List<Operation> kept = new ArrayList<>();
        StringBuilder comments = new StringBuilder();
        for (int step = 1; step <= scenario.steps().size(); step++) {
            Operation operation = scenario.steps().get(step - 1);
            if (trace.get(trace.endOfStep(step)).event() instanceof PoolEvent.AlreadyAllocated) {
                comments.append("# Left out, since this pool serves the first try: step %s, %s\n"
                        .formatted(step, operation.text()));
            } else {
                kept.add(operation);
            }
        }
        return comments + ScenarioWriter.write(scenario.withSteps(kept));
    }

    private void take(String newText) {
        kept.set(newText.replaceAll("\r\n?", "\n"));
        text.set(kept.get());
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
