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
import org.splitswap.show.figure.paper.Exportable;

/**
 * A figure on its background.
 *
 * @param frame what is shown, in the figure's units. It may reach beyond the figure.
 */
public record Page(String title, Figure figure, Rect frame, Colour background) {
    private static final double SLIDE_SHAPE = 9.0 / 16;

    public static Page of(Exportable subject, boolean slide) {
        Figure figure = subject.figure();
        if (!slide) {
            return plain(subject.title(), figure, subject.palette());
        }
        Figure fitted = subject.figure(figure.width() * SLIDE_SHAPE - figure.height());
        double width = Math.max(fitted.width(), fitted.height() / SLIDE_SHAPE);
        return new Page(
                subject.title(),
                fitted,
                new Rect((fitted.width() - width) / 2, 0, width, width * SLIDE_SHAPE),
                subject.palette().background());
    }

    public static Page plain(String title, Figure figure, Palette palette) {
        return new Page(title, figure, new Rect(0, 0, figure.width(), figure.height()), palette.background());
    }

    public Page withHeight(double height) {
        return new Page(title, figure, frame.band(frame.y(), height), background);
    }

    public int heightPixels(int widthPixels) {
        long height = Math.round(widthPixels * frame.height() / frame.width());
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
