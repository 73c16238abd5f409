package org.splitswap.ui.control;

import java.util.List;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** A view that the zoom keys can act on. */
public interface Zoomable {
    /** What one press of a key magnifies by. */
    double STEP = 1.6;

    /** How far one notch of a mouse wheel scrolls. */
    double NOTCH = 40;

    void zoomIn();

    void zoomOut();

    /** Shows all of it. */
    void fit();

    /** Moves the view to the left for −1, and to the right for 1. */
    void pan(int direction);

    default List<Button> zoomButtons() {
        return List.of(
                Controls.iconButton(Feather.ZOOM_OUT, "Zoom out  (-)", this::zoomOut),
                Controls.iconButton(Feather.ZOOM_IN, "Zoom in  (+)", this::zoomIn),
                Controls.iconButton(Feather.MAXIMIZE_2, "Fit  (0)", this::fit));
    }
}
