package org.splitswap.show.export.paint;

import java.awt.image.BufferedImage;
import java.nio.IntBuffer;
import java.nio.file.Path;
import org.splitswap.base.WholeFile;

/** A picture as rows of ARGB pixels, for passing between the window and files. */
public record Pixels(int width, IntBuffer argb) {
    public int height() {
        return argb.capacity() / width;
    }

    public void writePng(Path file) {
        BufferedImage image = new BufferedImage(width, height(), BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height(), argb.array(), 0, width);
        WholeFile.write(file, out -> RasterPainter.writePng(image, out));
    }
}
