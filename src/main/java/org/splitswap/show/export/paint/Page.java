package org.splitswap.show.export.paint;

import java.awt.image.BufferedImage;
import java.nio.IntBuffer;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/**
 * A figure on its background.
 *
 * @param frame what is shown, in the figure's units. It may reach beyond the figure.
 * @param clear whether the background is left unpainted. The figure's colours are still meant for it.
 */
public record Page(String title, Figure figure, Rect frame, Colour background, boolean clear) {
    public static Page plain(String title, Figure figure, Palette palette) {
        return new Page(title, figure, new Rect(0, 0, figure.width(), figure.height()), palette.background(), false);
    }

    /** Only so much as the figure covers, with room for its soft edges. */
    public static Page bare(String title, Figure figure, Palette palette) {
        return new Page(title, figure, figure.ink().inset(-1, -1), palette.background(), true);
    }

    public Page withFrame(Rect newFrame) {
        return new Page(title, figure, newFrame, background, clear);
    }

    void paint(Shape.Painter painter) {
        if (!clear) {
            painter.box(new Shape.Box(frame, 0, background, null));
        }
        figure.paint(painter);
    }

    public int heightPixels(int widthPixels) {
        long height = Math.max(1, Math.round(widthPixels * frame.height() / frame.width()));
        if (height > Limits.PICTURE_PIXELS) {
            throw new PastLimitException("a picture of %s × %s is past the limit of %s a side"
                    .formatted(widthPixels, height, Counts.of(Limits.PICTURE_PIXELS, "pixel")));
        }
        return (int) height;
    }

    public Pixels pixels(int widthPixels) {
        BufferedImage image = RasterPainter.paint(this, widthPixels);
        return new Pixels(
                widthPixels, IntBuffer.wrap(image.getRGB(0, 0, widthPixels, image.getHeight(), null, 0, widthPixels)));
    }
}
