package org.splitswap.ui.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.splitswap.base.BadInputException;
import org.splitswap.base.WholeFile;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.ui.Home;
import org.splitswap.ui.ProgramDrafts;
import org.splitswap.ui.ProgramKind;

/**
 * A host loop or a kernel while it is being edited: its text, what is wrong with it, and running it.
 *
 * <p>The text follows the run on screen. Whatever was typed is first kept among the {@link ProgramDrafts}, so nothing that
 * replaces it loses it.
 */
public final class ProgramEditor {
    private final ProgramKind kind;
    private final Workbench workbench;
    private final Lab lab;
    private final Display display;
    private final Home home;
    private final StringProperty text = new SimpleStringProperty("");
    private final ReadOnlyStringWrapper textOfRun = new ReadOnlyStringWrapper("");
    private final BooleanBinding edited = text.isNotEqualTo(textOfRun);
    private final ReadOnlyObjectWrapper<Optional<BadInputException>> problem =
            new ReadOnlyObjectWrapper<>(Optional.empty());
    private final List<Runnable> draftListeners = new ArrayList<>();

    /** What the text is kept under: the scenario on screen, unless it has been assigned. */
    private String key = "";

    private String title = "";
    private boolean assigned;

    /** The text as it was last taken or kept. The next draft replaces the one that has this text. */
    private String kept = "";

    /** The text that the typing began from, which needs no keeping. */
    private String untouched = "";

    private String checked = "";
    private String submitted = "";
    private String lastRun = "";

    ProgramEditor(ProgramKind kind, Workbench workbench, Lab lab, Display display, Home home) {
        this.kind = kind;
        this.workbench = workbench;
        this.lab = lab;
        this.display = display;
        this.home = home;
        text.subscribe(() -> {
            problem.set(Optional.empty());
            checked = "";
        });
        workbench.playback().onRun(this::follow);
        display.writing().subscribe(() -> {
            keep();
            lab.stopComparingEdit();
        });
    }

    public ProgramKind kind() {
        return kind;
    }

    public StringProperty text() {
        return text;
    }

    /** The program of the run on screen; empty if that has none of this kind. */
    public ReadOnlyStringProperty textOfRun() {
        return textOfRun.getReadOnlyProperty();
    }

    /** Whether the text differs from the run's, whose lines then say nothing about it. */
    public BooleanExpression edited() {
        return edited;
    }

    /** The first mistake in the text, or what stopped its run. */
    public ReadOnlyObjectProperty<Optional<BadInputException>> problem() {
        return problem.getReadOnlyProperty();
    }

    /** Opens the writing layout, and says whether there is a program to write. A pipeline first gets a kernel of its own to start from. */
    public boolean edit() {
        boolean has = workbench.playback().run().filter(kind::isIn).isPresent();
        if (has) {
            display.write(kind);
        } else if (kind == ProgramKind.KERNEL && workbench.scenario().pipeline().isPresent()) {
            ScenarioEdits edits = new ScenarioEdits(workbench);
            edits.setOwnKernel(edits.firstOwnKernel(), failure -> {
                if (failure.isEmpty()) {
                    display.write(kind);
                }
            });
        } else {
            workbench
                    .notices()
                    .tell(
                            kind == ProgramKind.HOST_LOOP
                                    ? "Only a pipeline has a host loop. Open a scenario with one first."
                                    : "This scenario has no kernel to edit. The scenario menu has “New kernel”.");
        }
        return has;
    }

    /** Keeps the text, and looks for its first mistake off the window's thread. */
    public void check() {
        keep();
        if (edited.get() && !text.get().equals(checked)) {
            compile(() -> {});
        }
    }

    /** Makes the text the scenario's program, if it compiles, and runs that beside the run on screen. */
    public void run() {
        // A launch has its editor on screen in any layout.
        if (workbench.scenario().launch().isEmpty() && !edit()) {
            return;
        }
        if (!edited.get()) {
            workbench.rerun();
            return;
        }
        keep();
        String program = text.get();
        compile(() -> {
            submitted = program;
            lastRun = program;
            store(program, program);
            lab.runEdit(kind, program, failure -> {
                if (failure.orElse(null) instanceof SourceException mistake && program.equals(text.get())) {
                    workbench.notices().dismiss();
                    showProblem(mistake);
                }
            });
        });
    }

    /** Shows what went wrong when someone else compiled or ran the text. */
    public void showProblem(BadInputException mistake) {
        checked = text.get();
        problem.set(Optional.of(mistake));
    }

    /** Puts another text in the editor, to be run or edited. */
    public void replaceText(String newText) {
        keep();
        kept = normal(newText);
        text.set(kept);
        draftListeners.forEach(Runnable::run);
    }

    /** Goes back to the text of the run on screen. */
    public void revert() {
        replaceText(textOfRun.get());
    }

    /** Goes back to the loop that the scenario's other settings choose. */
    public void useSettingsLoop() {
        revert();
        lab.setProgram(Optional.empty());
    }

    public void open(Path file) {
        String read = kind.read(file);
        if (edit()) {
            replaceText(read);
        }
    }

    /** Saves the text as it is, mistakes and all. */
    public void saveAs(Path file) {
        WholeFile.write(file, out -> out.write(text.get().getBytes(UTF_8)));
    }

    /** Opens the text that was last typed under a key, or else a starter. It stays, whatever is run, until {@link #unassign}. */
    public void assign(String newKey, String newTitle, String starter) {
        keep();
        assigned = true;
        key = newKey;
        title = newTitle;
        replaceText(home.drafts(kind)
                .get()
                .latest(key)
                .map(ProgramDrafts.Draft::text)
                .orElse(starter));
        display.write(kind);
    }

    public void unassign() {
        if (assigned) {
            keep();
            assigned = false;
            workbench.playback().run().ifPresent(this::take);
        }
    }

    /** Every program that is kept, the latest first. */
    public List<ProgramDrafts.Draft> drafts() {
        return home.drafts(kind).get().drafts();
    }

    /** A program that was typed earlier and is out of sight: this scenario's latest, or else the latest loop of all. */
    public Optional<ProgramDrafts.Draft> offer() {
        if (edited.get() || assigned || textOfRun.get().isEmpty()) {
            return Optional.empty();
        }
        return home.drafts(kind)
                .get()
                .latest(key)
                // A launch's editor is always on screen, so another scenario's kernel would be offered at every
                // example.
                .or(() -> kind == ProgramKind.KERNEL
                        ? Optional.empty()
                        : drafts().stream().findFirst())
                .filter(draft -> draft.offered() && !draft.text().equals(text.get()));
    }

    /** Stops offering a program, which stays among the {@link #drafts}. */
    public void decline(ProgramDrafts.Draft draft) {
        home.drafts(kind).update(drafts -> drafts.declining(draft));
        draftListeners.forEach(Runnable::run);
    }

    /** Calls a listener whenever the {@link #offer} may have changed. */
    public void onOffer(Runnable listener) {
        draftListeners.add(listener);
        edited.subscribe(listener);
    }

    /** Writes any typing to the home folder. An emptied editor leaves its last text there. */
    public void keep() {
        String now = text.get();
        if (!now.equals(kept) && !now.isBlank()) {
            if (!home.drafts(kind).get().has(key, kept)) {
                untouched = kept;
            }
            store(kept, now);
            kept = now;
            draftListeners.forEach(Runnable::run);
        }
    }

    private void store(String before, String now) {
        ProgramDrafts.Draft draft = new ProgramDrafts.Draft(key, title, now, Instant.now(), true);
        boolean isOwn = !now.equals(untouched) || now.equals(before);
        if (!isOwn && before.equals(lastRun)) {
            return; // a program that has run stays, even once all its typing is undone
        }
        home.drafts(kind)
                .update(drafts ->
                        isOwn ? drafts.without(draft.key(), before).with(draft) : drafts.without(draft.key(), before));
    }

    /** Typing stays for as long as the runs are of the program that it began from, or of itself. */
    private void follow(Run run) {
        String before = textOfRun.get();
        textOfRun.set(normal(kind.textOf(run).orElse("")));
        boolean isSameProgram = run.scenario().source().equals(key)
                && (textOfRun.get().equals(before) || textOfRun.get().equals(submitted));
        submitted = "";
        if (!assigned && !isSameProgram) {
            take(run);
        }
        problem.set(Optional.empty());
        checked = "";
        check();
    }

    private void take(Run run) {
        keep();
        key = run.scenario().source();
        title = workbench.original().orElse(run.scenario()).title();
        revert();
    }

    private void compile(Runnable ifSound) {
        String program = text.get();
        checked = program;
        Scenario scenario = workbench.scenario();
        ForkJoinPool.commonPool().execute(() -> {
            Optional<BadInputException> mistake = firstMistake(program, scenario);
            workbench.windowThread().execute(() -> {
                if (program.equals(text.get())) {
                    problem.set(mistake);
                    if (mistake.isEmpty()) {
                        ifSound.run();
                    }
                }
            });
        });
    }

    private Optional<BadInputException> firstMistake(String program, Scenario scenario) {
        try {
            kind.compile(program, scenario);
            return Optional.empty();
        } catch (BadInputException e) {
            return Optional.of(e);
        }
    }

    /** An editor ends every line in the same way. */
    private static String normal(String source) {
        return source.replaceAll("\r\n?", "\n");
    }
}
