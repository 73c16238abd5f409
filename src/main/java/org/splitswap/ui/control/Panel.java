package org.splitswap.ui.control;

import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A titled card with a line of figures beside its title. */
public class Panel extends VBox {
    public final Label status = Controls.styled(new WrappingLabel(), "status");
    public final HBox header;

    protected Panel(String id, String title) {
        setId(id);
        getStyleClass().add("card-panel");
        Label heading = Controls.styled(new Label(title), "heading");
        heading.setMinWidth(USE_PREF_SIZE);

        header = Controls.styled(new HBox(heading, Controls.spring(), status), "row", "header");
        header.setMinHeight(USE_PREF_SIZE);
        setMinWidth(0);
        ProseView.explainTerms(status);
        getChildren().add(header);
    }
}
