package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.base.RightToLeft;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.model.Notice;
import org.splitswap.ui.model.Workbench;

/** The latest notice, and any way on that it offers. */
public final class NoticeBar extends VBox {
    public NoticeBar(Workbench workbench) {
        getStyleClass().add("notice");
        Label text = Controls.named("notice", new Label());
        text.setMinHeight(USE_PREF_SIZE);
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        Button offer = Controls.styled(Controls.named("offer", new Button()), Styles.SMALL, Styles.ACCENT);
        getChildren()
                .addAll(new HBox(text, Controls.iconButton(Feather.X, "Dismiss", workbench.notices()::dismiss)), offer);
        setMinHeight(USE_PREF_SIZE);
        workbench.notices().current().subscribe(notice -> {
            Controls.show(this, notice.isPresent());
            text.setText(notice.map(Notice::text).map(RightToLeft::isolateIn).orElse(""));
            pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("error"),
                    notice.filter(Notice::isError).isPresent());
            Optional<Notice.Offer> way = notice.flatMap(Notice::offer);
            Controls.show(offer, way.isPresent());
            way.ifPresent(on -> {
                offer.setText(on.words());
                offer.setOnAction(event -> on.action().run());
            });
        });
    }
}
