package org.splitswap.ui.editor;

import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.PoolEditor;

/** A large field for requests, for when the sidebar and its own field are not on screen. It stays until Esc. */
public final class RequestBar extends HBox {
    private final RequestField field;

    /** {@code onClosed} is to move the focus elsewhere. */
    public RequestBar(PoolEditor editor, Runnable onClosed) {
        getStyleClass().addAll("row", "request-bar");
        Runnable close = () -> {
            onClosed.run();
            Controls.show(this, false);
        };
        field = Controls.named("large-request", new RequestField(editor, close));
        Label label = new Label("Request");
        label.setLabelFor(field);
        label.setMinWidth(USE_PREF_SIZE);
        Label hint = Controls.styled(new Label("such as 300K or free A · Enter inserts · Esc closes"), "hint");
        hint.setWrapText(false);
        HBox.setHgrow(field, Priority.ALWAYS);
        getChildren().addAll(label, field, hint, Controls.iconButton(Feather.X, "Close  (Esc)", close));
        Controls.show(this, false);
    }

    public void open() {
        Controls.show(this, true);
        field.requestFocus();
    }
}
