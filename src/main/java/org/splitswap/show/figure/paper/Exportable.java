package org.splitswap.show.figure.paper;

import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;

/** A figure that can stand alone in a file. */
public interface Exportable {
    String title();

    Palette palette();

    default Figure figure() {
        return figure(0);
    }

    /** The figure, taller or shorter by about so much if it can be. */
    Figure figure(double extraHeight);

    /** The drawing alone, for someone's own slide: no title, legend or caption. Measured times keep their label. */
    Figure bare(double extraHeight);
}
