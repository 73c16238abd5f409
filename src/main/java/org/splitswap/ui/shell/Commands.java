package org.splitswap.ui.shell;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.stage.Stage;
import org.controlsfx.control.action.Action;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.trace.Event;
import org.splitswap.run.engine.Live;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Symptom;
import org.splitswap.ui.control.Keymap;
import org.splitswap.ui.control.Zoomable;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.dialog.ExportDialog;
import org.splitswap.ui.dialog.Saver;
import org.splitswap.ui.editor.ScenarioEditor;
import org.splitswap.ui.homework.HomeworkDialog;
import org.splitswap.ui.model.Display;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Tutor;
import org.splitswap.ui.model.Workbench;
import org.splitswap.ui.panel.Panels;
import org.splitswap.ui.warp.LaunchEdits;

/** Everything that a user can ask of the window. Each is one action, shared by its button, its menu item and its keys. */
final class Commands {
    private final Keymap keys;
    private final Models models;
    private final Playback playback;

    private @Nullable ScenarioEditor editor;

    final Action play;
    final List<Action> transport;
    final List<Action> runUntil;
    final List<Action> experiments;
    final List<Action> scenario;
    final List<Action> learning;
    final List<Action> teaching;
    final List<Action> predicting;
    final List<Action> viewing;
    final Action typeRequest;
    final Action sidebar;
    final Action enlarge;
    final Action export;
    final Action exportAnswers;
    final Action checkExercise;
    final Action cancel;
    final List<Action> help;

    Commands(Stage owner, Keymap keys, Models models, Panels panels, Runnable focusRequest) {
        this.keys = keys;
        this.models = models;
        playback = models.playback();
        Dialogs dialogs = new Dialogs(owner);
        Saver saver = new Saver(models, dialogs);
        saver.askBeforeClosing(owner);
        play = keys.add(
                "Play or pause",
                Feather.PLAY,
                () -> models.lab().live().get().ifPresentOrElse(Live::pause, playback::togglePlay),
                "Space");
        transport = transport(panels);
        runUntil = runUntil();
        zooming(panels);
        typeRequest = keys.add("Type a request", focusRequest, "Shortcut+L");
        sidebar = keys.add(
                "All settings, when presenting or in a lesson", models.display()::toggleSidebar, "Shortcut+Comma");
        enlarge = keys.add("Enlarge the next view", models.display()::enlargeNext, "E");
        experiments = experiments(panels);
        scenario = scenario(owner, dialogs, saver);
        export = keys.add(
                "Export",
                () -> playback.viewpoint()
                        .get()
                        .ifPresent(viewpoint -> new ExportDialog(
                                        dialogs,
                                        saver,
                                        viewpoint.at(playback.cursor().get()),
                                        models.lab().comparison().get(),
                                        models.lab().pools().current(),
                                        panels)
                                .show()),
                "Shortcut+E");
        exportAnswers = keys.add("Export my answers…", saver::saveAnswers);
        checkExercise = keys.add("Check the exercise", models.coach()::check, "F7");
        learning = learning(dialogs);
        teaching = teaching(dialogs);
        predicting = List.of(
                keys.add("Predict what comes next", models.tutor()::predict, "Q"),
                keys.add("Hide or show the future", playback::toggleFuture, "H"));
        viewing = viewing();
        cancel = keys.add("Cancel", this::cancel, "Esc");
        help = List.of(
                keys.add("Keys", () -> dialogs.keys(keys.bindings()), "?", "F1"),
                keys.add("Glossary", dialogs::glossary, "G"),
                keys.add("About SplitSwap", dialogs::about));
        models.workbench().onAmbiguousFile(dialogs::resolve);
    }

    /** Pools side by side have no events in common, so all four ways of stepping then go by operation. */
    private Runnable stepping(Panels panels, int direction, Runnable usual) {
        return () -> {
            if (!panels.comparesPools() || !models.lab().pools().step(direction)) {
                usual.run();
            }
        };
    }

    /** A launch may be stepped through by one warp or one lane. */
    private static void step(Panels panels, int direction, Runnable usual) {
        if (!panels.warps.step(direction)) {
            usual.run();
        }
    }

    private List<Action> transport(Panels panels) {
        List<Action> buttons = List.of(
                keys.add("Start", Feather.SKIP_BACK, playback::first, "Home"),
                keys.add(
                        "Previous step",
                        Feather.CHEVRONS_LEFT,
                        stepping(panels, -1, () -> step(panels, -1, playback::previousStep)),
                        "Page Up",
                        "Shift+Left"),
                keys.add("Previous event", Feather.CHEVRON_LEFT, stepping(panels, -1, playback::previousEvent), "Left"),
                play,
                keys.add("Next event", Feather.CHEVRON_RIGHT, stepping(panels, 1, playback::nextEvent), "Right"),
                keys.add(
                        "Next step",
                        Feather.CHEVRONS_RIGHT,
                        stepping(panels, 1, () -> step(panels, 1, playback::nextStep)),
                        "Page Down",
                        "Shift+Right"),
                keys.add("End", Feather.SKIP_FORWARD, playback::last, "End"));
        keys.add("Slower", () -> playback.shiftSpeed(-1), "<");
        keys.add("Faster", () -> playback.shiftSpeed(1), ">");
        return buttons;
    }

    private List<Action> runUntil() {
        return List.of(
                RunKind.SPLITTING_POOL.only(until(EventType.SPLIT, "S")),
                RunKind.SPLITTING_POOL.only(until(EventType.MERGE, "M")),
                RunKind.PIPELINE.only(until(EventType.SWAP, "W")),
                RunKind.TIMED.only(until(EventType.STALL, "T")),
                RunKind.POOL.only(until(EventType.OUT_OF_MEMORY, "O")),
                RunKind.MOVING_POOL.only(until(EventType.MOVE, "V")),
                RunKind.TASKS.only(until(EventType.PLACE, "P")),
                RunKind.PIPELINE.only(
                        until("trouble", event -> Symptom.of(event).isPresent(), "X")));
    }

    private void zooming(Panels panels) {
        keys.add("Zoom in", () -> panels.zoomed().ifPresent(Zoomable::zoomIn), "+", "=");
        keys.add("Zoom out", () -> panels.zoomed().ifPresent(Zoomable::zoomOut), "-");
        keys.add("Fit", () -> panels.zoomed().ifPresent(Zoomable::fit), "0");
        keys.add("Pan left", () -> panels.zoomed().ifPresent(view -> view.pan(-1)), "Shortcut+Left");
        keys.add("Pan right", () -> panels.zoomed().ifPresent(view -> view.pan(1)), "Shortcut+Right");
    }

    private List<Action> experiments(Panels panels) {
        Lab lab = models.lab();
        return List.of(
                RunKind.PIPELINE.only(keys.add("Run live, or pause", lab::toggleLive, "L")),
                RunKind.POOL.only(keys.add("Pin this run", lab::pin, "N")),
                RunKind.POOL.only(keys.add(
                        "Compare allocators, or stop",
                        () -> {
                            if (panels.comparesPools()) {
                                lab.pools().stop();
                            } else {
                                lab.pools().compareUsual();
                            }
                        },
                        "U")),
                RunKind.PIPELINE.only(keys.add("Compare 1, 2 and 3 sets", lab::compareSets)),
                RunKind.MEASURED_PIPELINE.only(keys.add("Fit the model to this run", lab::fitModel)),
                RunKind.POOL.only(keys.add("Stop comparing", lab::stopComparing)),
                RunKind.POOL.only(keys.add("Show or hide the code", panels::toggleCode, "K")),
                RunKind.POOL.only(keys.add("Show or hide the chart", panels::toggleChart, "C")),
                RunKind.POOL.only(keys.add("Show or hide the history", panels::toggleHistory, "Y")),
                RunKind.TIMED.only(keys.add("Add a note to this span…", panels.timeline.marks::noteAtCursor, "A")),
                RunKind.TIMED.only(keys.add("Measure from or to here", panels.timeline.marks::measureAtCursor, "R")));
    }

    private List<Action> scenario(Stage owner, Dialogs dialogs, Saver saver) {

        Workbench workbench = models.workbench();
        Action undo = keys.add("Undo", workbench::undo, Keymap.UNDO);
        Action redo = keys.add("Redo", workbench::redo, Keymap.REDO.toArray(String[]::new));
        // An edit whose run is still under way can be undone too.
        undo.disabledProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> !workbench.canUndo().get()
                                && workbench.activity().get().isEmpty(),
                        workbench.canUndo(),
                        workbench.activity()));
        redo.disabledProperty().bind(workbench.canRedo().not());
        return List.of(
                undo,
                redo,
                keys.add("Edit as text…", () -> editor(owner).open(), "Shortcut+K"),
                keys.add("New pool…", () -> dialogs.newPool(models.editor()), "Shortcut+N"),
                keys.add("New kernel", new LaunchEdits(workbench)::newKernel, "Shortcut+Shift+N"),
                keys.add("Open…", () -> dialogs.filesToOpen().ifPresent(models.opener()::open), "Shortcut+O"),
                keys.add("Save this run…", saver::saveRun, "Shortcut+S"),
                keys.add("Run again", models.workbench()::rerun, "F5"));
    }

    private List<Action> learning(Dialogs dialogs) {
        Tutor tutor = models.tutor();
        keys.add("Next page, or skip a question", tutor::next, "]");
        keys.add("Previous page", tutor::back, "[");
        IntStream.rangeClosed(1, 9).forEach(number -> keys.alias(() -> tutor.choose(number), "" + number));
        return List.of(
                keys.add("Practise", tutor::practise),
                keys.add(
                        "Open a folder of lessons…",
                        () -> dialogs.lessonFolder().map(List::of).ifPresent(models.opener()::open)),
                exportAnswers);
    }

    private List<Action> teaching(Dialogs dialogs) {
        Workbench workbench = models.workbench();
        return List.of(
                keys.add("Set homework for a class…", () -> HomeworkDialog.forClass(dialogs, workbench)),
                keys.add("Mark homework…", () -> HomeworkDialog.forMarking(dialogs, workbench)),
                keys.add("Make a question bank…", () -> HomeworkDialog.forBank(dialogs, workbench)),
                keys.add("Make worksheets…", () -> HomeworkDialog.forPaper(dialogs, workbench)));
    }

    private List<Action> viewing() {
        Display display = models.display();
        keys.add("Next theme", display::nextTheme, "D");
        keys.alias(() -> display.shiftTextSize(1), "Shortcut+Equals", "Shortcut+Shift+Equals", "Shortcut+Add");
        keys.alias(() -> display.shiftTextSize(-1), "Shortcut+Subtract");
        return List.of(
                keys.add(
                        "Present",
                        () -> display.present(
                                !display.presenting().get(),
                                models.tutor().shownCard().get().isPresent()),
                        "F11",
                        "F"),
                enlarge,
                sidebar,
                keys.add("Larger text", () -> display.shiftTextSize(1), "Shortcut+Plus"),
                keys.add("Smaller text", () -> display.shiftTextSize(-1), "Shortcut+Minus"));
    }

    private ScenarioEditor editor(Stage owner) {
        if (editor == null) {
            editor = new ScenarioEditor(owner, models.workbench());
        }
        return editor;
    }

    /** Stopping a run leaves a presentation as it is. */
    private void cancel() {
        if (models.workbench().activity().get().isPresent()) {
            models.workbench().cancel();
            return;
        }
        playback.select(Target.none());
        models.display().present(false, false);
        models.display().showAll();
    }

    private Action until(EventType type, String key) {
        return until(type.word(), type::matches, key);
    }

    Action until(String what, Predicate<Event> wanted, String key) {
        return keys.add(
                "Next " + what,
                () -> {
                    if (!playback.runUntil(wanted)) {
                        models.workbench().notices().tell("There is no " + what + " after this point in the run.");
                    }
                },
                key);
    }
}
