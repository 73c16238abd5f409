package org.splitswap.show.export.paint;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/** Paints shapes with Java2D, which needs no display. */
public final class RasterPainter implements Shape.Painter {
    private final Graphics2D graphics;

    private RasterPainter(Graphics2D graphics) {
        this.graphics = graphics;
    }

    public static BufferedImage paint(Page page, int width) {
        int height = page.heightPixels(width);
        Rect frame = page.frame();
        Limits.requireHeap(
                (long) width * height * Integer.BYTES + 16 * Sizes.M, "a picture of " + width + " × " + height);
        BufferedImage image = new BufferedImage(
                width, height, page.clear() ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        if (!page.clear()) {
            // In whole pixels, as the frame's own edge may fall within the last row.
            graphics.setColor(new Color(page.background().rgb()));
            graphics.fillRect(0, 0, width, height);
        }
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.scale(width / frame.width(), width / frame.width());
        graphics.translate(-frame.x(), -frame.y());
        page.figure().paint(new RasterPainter(graphics));
        graphics.dispose();
        return image;
    }

    public static void writePng(BufferedImage image, OutputStream out) throws IOException {
        // Given a plain stream, ImageIO would go by way of a temporary file.
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }

    @Override
    public void box(Shape.Box box) {
        Rect rect = box.rect();
        paint(
                new RoundRectangle2D.Double(
                        rect.x(), rect.y(), rect.width(), rect.height(), 2 * box.radius(), 2 * box.radius()),
                box.fill(),
                box.pen());
    }

    @Override
    public void lines(Shape.Lines lines) {
        Path2D path = new Path2D.Float(Path2D.WIND_EVEN_ODD);
        lines.trace(path::moveTo, path::lineTo);
        paint(path, lines.fill(), lines.pen());
    }

    @Override
    public void text(Shape.Text text) {
        graphics.setColor(new Color(text.colour().rgb()));
        graphics.setFont(text.face().fontFor(text.text()));
        graphics.drawString(text.text(), (float) text.left(), (float) text.baseline());
    }

    @Override
    public void dots(Shape.Dots dots) {
        graphics.setColor(new Color(dots.colour().rgb()));
        dots.corners((x, y) -> graphics.fill(new Rectangle2D.Double(x, y, dots.size(), dots.size())));
    }

    private void paint(java.awt.Shape outline, @Nullable Colour fill, Shape.@Nullable Pen pen) {
        if (fill != null) {
            graphics.setColor(new Color(fill.rgb()));
            graphics.fill(outline);
        }
        if (pen != null) {
            float[] dashes = pen.dashed() ? new float[] {(float) Shape.Pen.DASH} : null;
            graphics.setColor(new Color(pen.colour().rgb()));
            graphics.setStroke(
                    new BasicStroke((float) pen.width(), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
            graphics.draw(outline);
        }
    }
}
