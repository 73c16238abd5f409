package org.splitswap.show.export.paint;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.jspecify.annotations.Nullable;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/** Writes shapes as vector PDF, with text that can be searched and copied. */
public final class PdfPainter implements Shape.Painter {

    /** How far a Bézier curve's handles reach, as a share of the radius, to make a quarter circle. */
    private static final double QUARTER_CIRCLE = 0.5523;

    private final PdfContent content = new PdfContent();
    private final PdfFonts fonts;

    private PdfPainter(PdfFonts fonts) {
        this.fonts = fonts;
    }

    public static void write(Iterable<Page> pages, double widthPoints, OutputStream out) throws IOException {
        try (PDDocument document = new PDDocument()) {
            PdfFonts fonts = new PdfFonts(document);
            PDResources resources = new PDResources();
            for (Page page : pages) {
                Rect frame = page.frame();
                double scale = widthPoints / frame.width();
                PdfPainter painter = new PdfPainter(fonts);
                // PDF's y runs up, and a figure's runs down.
                painter.content
                        .put("cm", scale, 0, 0, -scale, -scale * frame.x(), scale * frame.bottom())
                        .put("j", 1);
                page.paint(painter);
                PDPage sheet = new PDPage(new PDRectangle((float) widthPoints, (float) (scale * frame.height())));
                sheet.setResources(resources);
                sheet.setContents(painter.content.stream(document));
                document.addPage(sheet);
                document.getDocumentInformation().setTitle(page.title());
            }
            resources.getCOSObject().setItem(COSName.FONT, fonts.finish());
            document.save(out);
        }
    }

    @Override
    public void box(Shape.Box box) {
        Rect rect = box.rect();
        double left = rect.x();
        double top = rect.y();
        double right = rect.right();
        double bottom = rect.bottom();
        double round = Math.min(box.radius(), rect.height() / 2);
        double handle = round * (1 - QUARTER_CIRCLE);
        paint(
                box.fill(),
                box.pen(),
                () -> content.put("m", left + round, top)
                        .put("l", right - round, top)
                        .put("c", right - handle, top, right, top + handle, right, top + round)
                        .put("l", right, bottom - round)
                        .put("c", right, bottom - handle, right - handle, bottom, right - round, bottom)
                        .put("l", left + round, bottom)
                        .put("c", left + handle, bottom, left, bottom - handle, left, bottom - round)
                        .put("l", left, top + round)
                        .put("c", left, top + handle, left + handle, top, left + round, top)
                        .put("h"));
    }

    @Override
    public void lines(Shape.Lines lines) {
        if (!lines.runs().isEmpty()) {
            paint(
                    lines.fill(),
                    lines.pen(),
                    () -> lines.trace((x, y) -> content.put("m", x, y), (x, y) -> content.put("l", x, y)));
        }
    }

    @Override
    public void text(Shape.Text text) {
        colour("rg", text.colour());
        content.put("BT").put("Tm", text.face().size(), 0, 0, -text.face().size(), text.left(), text.baseline());
        fonts.show(text.text(), text.face().bold(), content);
        content.put("ET");
    }

    @Override
    public void dots(Shape.Dots dots) {
        if (dots.centres().limit() > 0) {
            colour("rg", dots.colour());
            dots.corners((x, y) -> content.put("re", x, y, dots.size(), dots.size()));
            content.put("f");
        }
    }

    private void paint(@Nullable Colour fill, Shape.@Nullable Pen pen, Runnable path) {
        if (fill != null) {
            colour("rg", fill);
        }
        if (pen != null) {
            colour("RG", pen.colour());
            content.put("w", pen.width()).put(pen.dashed() ? "[" + Shape.Pen.DASH + "] 0 d" : "[] 0 d");
        }
        path.run();
        content.put(fill == null ? "S" : pen == null ? "f*" : "B*");
    }

    private void colour(String operator, Colour colour) {
        content.put(operator, colour.red() / 255.0, colour.green() / 255.0, colour.blue() / 255.0);
    }
}
