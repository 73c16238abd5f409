package org.splitswap.show.export.paint;

import java.awt.image.BufferedImage;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.splitswap.base.WholeFile;
import org.splitswap.show.figure.draw.Colour;

/** A picture as rows of ARGB pixels, for passing between the window and files. */
public record Pixels(int width, IntBuffer argb) {
    private static final int CHEQUER = 8;

    public int height() {
        return argb.capacity() / width;
    }

    /** The picture over the squares by which image editors show what is clear, in shades of a colour. */
    public Pixels onChequers(Colour light) {
        Colour dark = light.towards(light.ink(), 0.05);
        int[] opaque = new int[argb.capacity()];
        Arrays.setAll(opaque, i -> {
            Colour square = (i % width / CHEQUER + i / width / CHEQUER) % 2 == 0 ? light : dark;
            return 0xff000000
                    | square.towards(new Colour(argb.get(i) & 0xffffff), (argb.get(i) >>> 24) / 255.0)
                            .rgb();
        });
        return new Pixels(width, IntBuffer.wrap(opaque));
    }

    public void writePng(Path file) {
        BufferedImage image = new BufferedImage(width, height(), BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height(), argb.array(), 0, width);
        WholeFile.write(file, out -> RasterPainter.writePng(image, out));
    }
}
