package org.splitswap.ui.editor;

import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.splitswap.ui.model.PoolEditor;

/** A field that inserts what is typed into the pool's operations, after the current one. */
public final class RequestField extends TextField {
    /** Esc calls {@code leave}, which gives the keys back to the window. */
    public RequestField(PoolEditor editor, Runnable leave) {
        setPromptText("300K, alloc X 1M or free A");
        setAccessibleText("An operation to insert after the current one");
        setOnAction(event -> {
            if (!getText().isBlank() && editor.insert(getText())) {
                clear();
            }
        });
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                leave.run();
            }
        });
    }
}
