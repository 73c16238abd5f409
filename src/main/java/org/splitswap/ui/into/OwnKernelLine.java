package org.splitswap.ui.into;

import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.show.narrate.kernel.OwnKernelSentences;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.model.Models;

/** Under the map of a user's own kernel: what is wrong with it, its time beside the bundled ones', and the ways into it. */
public final class OwnKernelLine extends HBox {
    public OwnKernelLine(Models models, StepIn stepIn) {
        setId("own-kernel");
        getStyleClass().addAll("notice", "row");
        setMinHeight(USE_PREF_SIZE);
        Label words = Controls.named("own-kernel-words", new WrappingLabel());
        words.setMnemonicParsing(false);
        words.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(words, Priority.ALWAYS);
        Button edit = Controls.named(
                "edit-kernel",
                Controls.iconButton(Feather.EDIT_2, "Edit the kernel  (Shift+I)", models.kernel()::edit));
        edit.visibleProperty().bind(models.display().writingKernel().not());
        edit.managedProperty().bind(edit.visibleProperty());
        getChildren()
                .addAll(
                        words,
                        edit,
                        Controls.named(
                                "step-in",
                                Controls.iconButton(Feather.LOG_IN, "Step into the kernel  (J)", stepIn::toggle)));

        Controls.show(this, false);
        models.playback().onRun(run -> {
            Optional<OwnKernelSentences> own = OwnKernelSentences.of(run);
            Controls.show(this, own.isPresent());
            words.setText(own.map(OwnKernelSentences::brief).orElse(""));
            words.setTooltip(own.map(all -> Controls.tooltip(String.join("\n", all.lines())))
                    .orElse(null));
            pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("error"),
                    own.filter(OwnKernelSentences::isTroubled).isPresent());
        });
    }
}
