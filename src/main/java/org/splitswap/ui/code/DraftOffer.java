package org.splitswap.ui.code;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.RightToLeft;
import org.splitswap.ui.ProgramDrafts;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.model.ProgramEditor;

/** Says that a program which was typed earlier is kept, and brings it back. */
public final class DraftOffer extends HBox {
    private final ProgramEditor program;
    private final Label words = Controls.named("draft-offer", new WrappingLabel());
    private boolean wanted = true;

    public DraftOffer(ProgramEditor program) {
        this.program = program;
        getStyleClass().addAll("row", "notice", "draft-offer");
        words.setMnemonicParsing(false);
        words.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(words, Priority.ALWAYS);
        Button bring = Controls.styled(Controls.named("bring-back", new Button("Bring it back")), Styles.SMALL);
        bring.setMinWidth(USE_PREF_SIZE);
        bring.setOnAction(event -> program.offer().ifPresent(draft -> {
            program.edit();
            program.replaceText(draft.text());
        }));
        setMinHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        words,
                        bring,
                        Controls.iconButton(
                                Feather.X,
                                "Not now; it stays in the editor's menu",
                                () -> program.offer().ifPresent(program::decline)));
        program.onOffer(this::update);
        update();
    }

    /** Whether it may be shown at all. */
    public void setWanted(boolean isWanted) {
        wanted = isWanted;
        update();
    }

    private void update() {
        Optional<ProgramDrafts.Draft> draft = wanted ? program.offer() : Optional.empty();
        Controls.show(this, draft.isPresent());
        draft.ifPresent(kept -> words.setText(
                "Your " + program.kind().shortNoun + " for “" + RightToLeft.isolate(kept.title()) + "” is kept."));
    }
}
