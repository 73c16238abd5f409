package org.splitswap.ui.shell;

import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.editor.SettingsForm;
import org.splitswap.ui.model.Models;

/** What takes the place of the top bar and the sidebar while presenting: the main settings in one row, and a few buttons. */
final class PresenterBar extends HBox {
    PresenterBar(Models models, Commands commands) {
        getStyleClass().addAll("row", "presenter-bar");
        SettingsForm settings = new SettingsForm(models.workbench(), Orientation.HORIZONTAL);
        // The sidebar has the same settings.
        settings.visibleProperty().bind(models.display().sidebarCalled().not());
        settings.setMinWidth(0);
        getChildren()
                .addAll(
                        settings,
                        hint(),
                        Controls.iconButton(Feather.EDIT_2, commands.typeRequest),
                        Controls.named("call-sidebar", Controls.iconButton(Feather.SLIDERS, commands.sidebar)),
                        Controls.iconButton(Feather.LAYOUT, commands.enlarge),
                        Controls.iconButton(
                                Feather.X,
                                "Stop presenting  (Esc)",
                                () -> models.display().present(false, false)));
    }

    /** It takes whatever width is left, and shows only if that is enough. */
    private static Node hint() {
        Label hint = Controls.styled(new Label("Page Down steps · E changes the view"), "hint");
        hint.setMinWidth(USE_PREF_SIZE);
        StackPane room = new StackPane(hint);
        room.setMinWidth(0);
        room.setPrefWidth(0);
        HBox.setHgrow(room, Priority.ALWAYS);
        hint.visibleProperty().bind(room.widthProperty().greaterThan(hint.widthProperty()));
        return room;
    }
}
