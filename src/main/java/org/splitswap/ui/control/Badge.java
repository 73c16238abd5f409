package org.splitswap.ui.control;

import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import org.splitswap.ui.model.Playback;

/** Says whether the times on screen were measured or modelled. */
public final class Badge extends Label {
    public Badge(Playback playback) {
        super("no run yet");
        getStyleClass().add("badge");
        playback.onRun(run -> {
            boolean measured = run.device().isMeasured();
            setText(run.device().badge());
            pseudoClassStateChanged(PseudoClass.getPseudoClass("measured"), measured);
            setTooltip(new Tooltip(
                    measured
                            ? "Times were " + run.device().badge()
                            : "Times come from a model, and not from a device"));
        });
    }
}
