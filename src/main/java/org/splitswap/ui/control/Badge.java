package org.splitswap.ui.control;

import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import org.splitswap.run.result.Run;
import org.splitswap.ui.model.Playback;

/** Says whether the times on screen were measured or modelled. A run in which nothing takes time has none. */
public final class Badge extends Label {
    /** A live run, which may be on another device, has its own badge in its own panel. */
    public Badge(Playback playback, ObservableValue<Boolean> live) {
        getStyleClass().add("badge");
        Runnable showIfTrue = () -> Controls.show(
                this, !live.getValue() && playback.run().flatMap(Run::badge).isPresent());
        live.subscribe(now -> showIfTrue.run());
        playback.onRun(run -> {
            boolean measured = run.device().isMeasured();
            showIfTrue.run();
            setText(run.badge().orElse(""));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("measured"), measured);
            setTooltip(new Tooltip(
                    measured ? "Times were " + getText() : "Times come from a model, and not from a device"));
        });
    }
}
