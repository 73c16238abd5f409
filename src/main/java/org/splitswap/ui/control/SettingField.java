package org.splitswap.ui.control;

import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;

/** A field for one setting. Enter, or leaving it, applies what was typed, and Esc takes that back. */
public final class SettingField extends TextField {
    private final Supplier<String> current;

    /** {@code set} says whether it accepted the text, and {@code leave} takes the focus. */
    public SettingField(Supplier<String> current, Predicate<String> set, Runnable leave) {
        this.current = current;
        setPrefColumnCount(4);
        Runnable apply = () -> {
            if (getText().strip().equals(current.get()) || set.test(getText())) {
                show();
            }
        };
        setOnAction(event -> apply.run());
        focusedProperty().addListener((property, old, focused) -> {
            if (!focused && getParent() != null) {
                apply.run();
            }
        });
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                show();
                leave.run();
            }
        });
    }

    /** Shows the setting as it is now. */
    public void show() {
        setText(current.get());
    }
}
