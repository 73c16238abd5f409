package org.splitswap.show.export.paint;

import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Rect;

/** The shapes of a slide. Both are 7½ inches high, as in PowerPoint. */
public enum Slide {
    /** 16:9. */
    WIDE(960),
    /** 4:3. */
    NARROW(720);

    private static final double HEIGHT_POINTS = 540;

    private final double widthPoints;

    Slide(double widthPoints) {
        this.widthPoints = widthPoints;
    }

    public double widthPoints() {
        return widthPoints;
    }

    public double heightFor(double width) {
        return width * HEIGHT_POINTS / widthPoints;
    }

    /** The smallest frame of this shape that holds a figure, which stands at its top. */
    public Rect around(Figure figure) {
        double width = Math.max(figure.width(), figure.height() / heightFor(1));
        return new Rect((figure.width() - width) / 2, 0, width, heightFor(width));
    }
}
