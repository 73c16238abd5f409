package org.splitswap.ui.code;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.Keymap;

/** The text inside a {@link CodeEditor}, and what keys do there. One that is only for reading leaves them all to the window. */
final class TypingArea extends CodeArea implements Keymap.KeyKeeper {
    private final Map<String, Runnable> ownKeys = new LinkedHashMap<>();

    /** Lets the user type, and takes from the window the keys that typing needs. */
    void allowTyping(Indentation indentation) {
        setEditable(true);
        setContextMenu(new ContextMenu(
                Controls.item("Cut", this::cut),
                Controls.item("Copy", this::copy),
                Controls.item("Paste", this::paste)));
        addEventFilter(KeyEvent.ANY, event -> type(event, indentation));
    }

    void onKey(String key, Runnable action) {
        ownKeys.put(key, action);
    }

    @Override
    public boolean keeps(String key) {
        return isEditable()
                && (ownKeys.containsKey(key) || Keymap.isForTyping(key, isUndoAvailable(), isRedoAvailable()));
    }

    void apply(Indentation.Edit edit) {
        replaceText(edit.from(), edit.to(), edit.text());
        selectRange(edit.anchor(), edit.caret());
        requestFollowCaret();
    }

    private void type(KeyEvent event, Indentation indentation) {
        int from = getSelection().getStart();
        int to = getSelection().getEnd();
        Predicate<String> pressed = key -> event.getEventType() == KeyEvent.KEY_PRESSED
                && KeyCombination.valueOf(key).match(event);
        Optional<Runnable> own =
                ownKeys.keySet().stream().filter(pressed).findFirst().map(ownKeys::get);
        if (own.isPresent()) {
            own.get().run();
        } else if (pressed.test("Enter") || pressed.test("Shift+Enter")) {
            apply(indentation.enter(getText(), from, to));
        } else if (pressed.test("Tab")) {
            apply(indentation.tab(getText(), from, to));
        } else if (pressed.test("Shift+Tab")) {
            apply(indentation.backTab(getText(), from, to));
        } else if (event.getEventType() == KeyEvent.KEY_TYPED
                && event.getCharacter().equals("}")) {
            apply(indentation.closingBrace(getText(), from, to));
        } else {
            return;
        }
        event.consume();
    }
}
