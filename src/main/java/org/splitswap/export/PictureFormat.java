package org.splitswap.export;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.figure.Colour;
import org.splitswap.figure.Exportable;
import org.splitswap.figure.Figure;

/** The formats that a figure can be written in. A file's extension picks one. */
public enum PictureFormat {
    PNG,
    SVG;

    /** A full slide. */
    public static final int USUAL_WIDTH = 1920;

    /** Below this a poster's text is no longer text. */
    public static final int LEAST_WIDTH = 200;

    public static PictureFormat of(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> name.endsWith("." + Keywords.of(format)))
                .findFirst()
                .orElseThrow(
                        () -> BadInputException.at(file.toString(), 0, "a picture's name must end in .png or .svg"));
    }

    public static void write(Exportable poster, int widthPixels, Path file) {
        PictureFormat format = of(file);
        Figure figure = poster.figure();
        long heightPixels = Math.round(widthPixels * figure.height() / figure.width());
        if (Math.max(widthPixels, heightPixels) > Limits.PICTURE_PIXELS) {
            throw new BadInputException("a picture of %d × %d is past the limit of %s a side"
                    .formatted(widthPixels, heightPixels, Counts.of(Limits.PICTURE_PIXELS, "pixel")));
        }
        Colour background = poster.palette().background();
        WholeFile.write(file, out -> {
            if (format == PNG) {
                ImageIO.write(RasterPainter.paint(figure, background, widthPixels, (int) heightPixels), "png", out);
            } else {
                SvgPainter.write(figure, poster.title(), background, widthPixels, (int) heightPixels, out);
            }
        });
    }

    /** Writes rows of RGB pixels as a PNG. */
    public static void writePixels(int[] pixels, int width, Path file) {
        BufferedImage image = new BufferedImage(width, pixels.length / width, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, image.getHeight(), pixels, 0, width);
        WholeFile.write(file, out -> ImageIO.write(image, "png", out));
    }
}
