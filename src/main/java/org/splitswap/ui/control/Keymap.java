package org.splitswap.ui.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
import org.controlsfx.control.action.Action;
import org.controlsfx.control.action.ActionUtils;
import org.kordamp.ikonli.Ikon;

/** Actions and their keys. A key of one symbol is matched as it is typed, and so works on every keyboard layout. */
public final class Keymap {
    /** An action and its keys. */
    public record Binding(Action action, List<String> keys) {
        /** Long lists are the same key on other layouts, so two are enough. */
        public String keysText() {
            return keys.stream().limit(2).map(Keymap::spelt).collect(Collectors.joining(" or "));
        }
    }

    /** A control other than a text field that keeps some keys to itself while it has the focus. */
    public interface KeyKeeper {
        boolean keeps(String key);
    }

    /** The style class of a slider that the arrow keys move, when elsewhere they step through the run. */
    public static final String TAKES_ARROWS = "takes-arrows";

    public static final String UNDO = "Shortcut+Z";
    public static final List<String> REDO = List.of("Shortcut+Shift+Z", "Shortcut+Y");

    private static final String SHORTCUT = new KeyCodeCombination(KeyCode.A, KeyCombination.SHORTCUT_DOWN)
            .getDisplayText()
            .replaceAll("\\+?A$", "");

    private final List<Binding> bindings = new ArrayList<>();
    private final List<Binding> unlisted = new ArrayList<>();

    /** A key as this system's users know it. */
    public static String spelt(String key) {
        return key.replace("Shortcut", SHORTCUT).replace("Comma", ",");
    }

    public List<Binding> bindings() {
        return bindings;
    }

    public Action add(String text, Runnable work, String... keys) {
        Action action = new Action(text, event -> work.run());
        Binding binding = new Binding(action, List.of(keys));
        action.setLongText(keys.length == 0 ? text : text + "  (" + binding.keysText() + ")");
        bindings.add(binding);
        return action;
    }

    public Action add(String text, Ikon icon, Runnable work, String... keys) {
        Action action = add(text, work, keys);
        action.getProperties().put(Ikon.class, icon);
        return action;
    }

    /** A key that the list of keys leaves out, because it is one of a row or only another layout's spelling. */
    public void alias(Runnable work, String... keys) {
        unlisted.add(new Binding(new Action(event -> work.run()), List.of(keys)));
    }

    /** Makes those keys that are {@code active} work wherever the focus is. A text field keeps those that it needs. Of two actions with one key, the enabled one gets it. */
    public void listenTo(Scene scene, Predicate<String> active) {
        scene.addEventFilter(KeyEvent.ANY, event -> {
            Stream.concat(bindings.stream(), unlisted.stream())
                    .filter(binding -> binding.keys().stream()
                            .anyMatch(key -> matches(key, event) && active.test(key) && !isKeptByControl(key, event)))
                    .min(Comparator.comparing(binding -> binding.action().isDisabled()))
                    .ifPresent(binding -> {
                        event.consume();
                        binding.action().handle(new ActionEvent());
                    });
        });
    }

    /** A field keeps undo and redo only while it has typing of its own to act on, so they reach the run after Enter. */
    public static boolean isForTyping(String key, boolean canUndo, boolean canRedo) {
        return key.equals(UNDO)
                ? canUndo
                : REDO.contains(key)
                        ? canRedo
                        : !key.matches(
                                "Page.*|(Shift\\+)?F\\d+|Shortcut\\+([LNOEKS]|Comma|Enter|Plus|Minus|Add|Subtract|(Shift\\+)?Equals)");
    }

    private static boolean isKeptByControl(String key, KeyEvent event) {
        Object target =
                event.getTarget() instanceof ComboBox<?> box && box.isEditable() ? box.getEditor() : event.getTarget();
        if (target instanceof KeyKeeper keeper) {
            return keeper.keeps(key);
        }
        if (target instanceof TextInputControl field) {
            return isForTyping(key, field.isUndoable(), field.isRedoable());
        }
        return target instanceof Slider slider
                && slider.getStyleClass().contains(TAKES_ARROWS)
                && event.getCode().isArrowKey();
    }

    /** Whether a key deletes. The key that a Mac labels "delete" is a backspace. */
    public static boolean isDelete(KeyEvent event) {
        return event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE;
    }

    public static MenuItem menuItem(Action action) {
        MenuItem item = ActionUtils.createMenuItem(action);
        item.textProperty().bind(action.longTextProperty());
        return item;
    }

    private static boolean matches(String key, KeyEvent event) {
        if (key.length() == 1 && !Character.isLetter(key.charAt(0))) {
            // AltGr, which some layouts need for a symbol, arrives as Ctrl with Alt.
            return event.getEventType() == KeyEvent.KEY_TYPED
                    && event.getCharacter().equals(key)
                    && (!event.isShortcutDown() || event.isAltDown());
        }
        return event.getEventType() == KeyEvent.KEY_PRESSED
                && KeyCombination.valueOf(key).match(event);
    }
}
