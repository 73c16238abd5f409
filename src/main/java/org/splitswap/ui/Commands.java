package org.splitswap.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.event.ActionEvent;
import javafx.scene.Scene;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.export.PictureFormat;
import org.splitswap.figure.Target;
import org.splitswap.figure.View;
import org.splitswap.narrate.EventType;
import org.splitswap.narrate.Symptoms;
import org.splitswap.run.Live;
import org.splitswap.scenario.Scenarios;
import org.splitswap.trace.Event;
import org.splitswap.ui.model.Lab;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.PoolEditor;
import org.splitswap.ui.model.Workbench;

/** Everything that a user can ask of the window. Each is one action, shared by its button, its menu item and its keys. */
final class Commands {

    /** An action and its keys. A key of one symbol is matched as it is typed, and so works on every keyboard layout. */
    record Binding(Action action, List<String> keys) {
        String keysText() {
            return keys.stream()
                    .map(key -> isSymbol(key) ? key : key.replace("Shortcut", Commands.SHORTCUT))
                    .collect(Collectors.joining(" or "));
        }
    }

    private static final String SHORTCUT = new KeyCodeCombination(KeyCode.A, KeyCombination.SHORTCUT_DOWN)
            .getDisplayText()
            .replaceAll("\\+?A$", "");

    private final List<Binding> bindings = new ArrayList<>();
    private final Workbench workbench;

    final List<Action> transport;
    final Action play;
    final List<Action> runUntil;
    final Action cancel;
    final List<Action> scenario;
    final List<Action> help;
    final List<Action> experiments;
    final Exports exports;

    Commands(Window owner, Workbench workbench, PoolEditor editor, Lab lab, Panels panels, Sidebar sidebar) {
        this.workbench = workbench;
        Playback playback = workbench.playback();
        Dialogs dialogs = new Dialogs(owner);
        play = add(
                "Play or pause",
                Feather.PLAY,
                () -> lab.live().get().ifPresentOrElse(Live::pause, playback::togglePlay),
                "Space");
        transport = List.of(
                add("Start", Feather.SKIP_BACK, playback::first, "Home"),
                add("Previous step", Feather.CHEVRONS_LEFT, playback::previousStep, "Page Up", "Shift+Left"),
                add("Previous event", Feather.CHEVRON_LEFT, playback::previousEvent, "Left"),
                play,
                add("Next event", Feather.CHEVRON_RIGHT, playback::nextEvent, "Right"),
                add("Next step", Feather.CHEVRONS_RIGHT, playback::nextStep, "Page Down", "Shift+Right"),
                add("End", Feather.SKIP_FORWARD, playback::last, "End"));
        add("Slower", null, () -> playback.shiftSpeed(-1), "<");
        add("Faster", null, () -> playback.shiftSpeed(1), ">");
        runUntil = List.of(
                until(EventType.SPLIT, "S"),
                until(EventType.MERGE, "M"),
                until(EventType.SWAP, "W"),
                until(EventType.STALL, "T"),
                until(EventType.OUT_OF_MEMORY, "O"),
                until(EventType.MOVE, "V"),
                until(EventType.PLACE, "P"),
                until("trouble", event -> Symptoms.label(event).isPresent(), "X"));

        addZooming(panels);
        add("Type a request", null, sidebar::focusRequest, "Shortcut+L");
        experiments = List.of(
                add("Run live, or pause", null, lab::toggleLive, "L"),
                add("Pin this run", null, lab::pin, "N"),
                add("Compare 1, 2 and 3 sets", null, lab::compareSets),
                add("Fit the model to this run", null, lab::fitModel),
                add("Stop comparing", null, lab::stopComparing),
                add("Show or hide the code", null, panels::toggleCode, "K"),
                add("Show or hide the chart", null, panels::toggleChart, "C"));
        ScenarioEditor text = new ScenarioEditor(owner, workbench);
        scenario = List.of(
                add("Edit as text…", null, text::open, "Shortcut+K"),
                add("New pool…", null, () -> dialogs.newPool(editor), "Shortcut+N"),
                add(
                        "Open…",
                        null,
                        () -> dialogs.scenarioFile().ifPresent(file -> workbench.open(() -> Scenarios.open(file))),
                        "Shortcut+O"),
                add("Run again", null, workbench::rerun, "F5"));
        exports = new Exports(workbench, dialogs, panels);
        add(
                        "Export",
                        null,
                        () -> exports.choose(View.usualFor(playback.run().orElseThrow()), PictureFormat.PNG),
                        "Shortcut+E")
                .disabledProperty()
                .bind(playback.look().isEqualTo(Optional.empty()));
        cancel = add(
                "Cancel",
                null,
                () -> {
                    workbench.cancel();
                    playback.select(Target.none());
                },
                "Esc");
        help = List.of(
                add("Keys", null, () -> dialogs.keys(bindings), "?", "F1"),
                add("About SplitSwap", null, dialogs::about));
    }

    /** Makes the keys work wherever the focus is. A text field keeps those that it needs. */
    void listenTo(Scene scene) {
        scene.addEventFilter(KeyEvent.ANY, event -> {
            boolean typing = event.getTarget() instanceof TextInputControl
                    || (event.getTarget() instanceof Slider slider
                            && slider.getParent() instanceof LabForm
                            && event.getCode().isArrowKey())
                    || (event.getTarget() instanceof ComboBox<?> box && box.isEditable());
            for (Binding binding : bindings) {
                if (binding.keys().stream()
                        .anyMatch(key ->
                                matches(key, event) && (!typing || key.matches("Page.*|F\\d+|Shortcut\\+[LNOEK]")))) {
                    event.consume();
                    binding.action().handle(new ActionEvent());
                }
            }
        });
    }

    MenuItem menuItem(Action action) {
        MenuItem item = ActionUtils.createMenuItem(action);
        item.textProperty().bind(action.longTextProperty());
        return item;
    }

    private void addZooming(Panels panels) {
        add("Zoom in", null, () -> panels.zoomed().zoomIn(), "+", "=");
        add("Zoom out", null, () -> panels.zoomed().zoomOut(), "-");
        add("Fit", null, () -> panels.zoomed().fit(), "0");
        add("Pan left", null, () -> panels.zoomed().pan(-1), "Shortcut+Left");
        add("Pan right", null, () -> panels.zoomed().pan(1), "Shortcut+Right");
    }

    private static boolean isSymbol(String key) {
        return key.length() == 1 && !Character.isLetter(key.charAt(0));
    }

    private static boolean matches(String key, KeyEvent event) {
        return isSymbol(key)
                ? event.getEventType() == KeyEvent.KEY_TYPED
                        && event.getCharacter().equals(key)
                : event.getEventType() == KeyEvent.KEY_PRESSED
                        && KeyCombination.valueOf(key).match(event);
    }

    private Action until(EventType type, String key) {
        return until(type.word(), type::matches, key);
    }

    private Action until(String what, Predicate<Event> wanted, String key) {
        return add(
                "Next " + what,
                null,
                () -> {
                    if (!workbench.playback().runUntil(wanted)) {
                        workbench.tell("There is no " + what + " after this point in the run.");
                    }
                },
                key);
    }

    private Action add(String text, @Nullable Ikon icon, Runnable work, String... keys) {
        Action action = new Action(text, event -> work.run());
        Binding binding = new Binding(action, List.of(keys));
        action.setLongText(keys.length == 0 ? text : text + "  (" + binding.keysText() + ")");
        if (icon != null) {
            action.getProperties().put(Ikon.class, icon);
        }
        bindings.add(binding);
        return action;
    }
}
