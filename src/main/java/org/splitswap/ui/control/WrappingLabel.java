package org.splitswap.ui.control;

import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/**
 * A label that takes more lines where it is too narrow. It goes by the width that it has, because a split pane asks
 * for heights with no width at all, at which an ordinary label would wrap letter by letter.
 */
public class WrappingLabel extends Label {
    private static final double NARROWEST = 90;

    public WrappingLabel() {
        setWrapText(true);
        setMinHeight(USE_PREF_SIZE);
        widthProperty().subscribe(() -> Platform.runLater(this::requestLayout));
    }

    @Override
    public @Nullable Orientation getContentBias() {
        return null;
    }

    @Override
    protected double computePrefHeight(double width) {
        return super.computePrefHeight(getWidth() < NARROWEST ? -1 : getWidth());
    }
}
