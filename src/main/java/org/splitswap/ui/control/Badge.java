package org.splitswap.ui.control;

import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import org.splitswap.ui.model.Playback;

/** Says whether the times on screen were measured or modelled. A run in which nothing takes time has none. */
public final class Badge extends Label {
    public Badge(Playback playback) {
        getStyleClass().add("badge");
        Controls.show(this, false);
        playback.onRun(run -> {
            boolean measured = run.device().isMeasured();
            Controls.show(this, run.badge().isPresent());
            setText(run.badge().orElse(""));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("measured"), measured);
            setTooltip(new Tooltip(
                    measured ? "Times were " + getText() : "Times come from a model, and not from a device"));
        });
    }
}
