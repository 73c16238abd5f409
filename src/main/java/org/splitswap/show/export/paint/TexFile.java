package org.splitswap.show.export.paint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.splitswap.base.Resources;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/** Writes pages as one LaTeX file, which compiles alone and can be input. Several pages are Beamer overlays. */
public final class TexFile {
    private static final String PICTURES = "% pictures\n";

    private TexFile() {}

    /** The width is that of the page when the file is compiled alone. */
    public static void write(Iterable<Page> pages, double widthPoints, OutputStream out) throws IOException {
        Iterator<Page> each = pages.iterator();
        Page first = each.next();
        Rect frame = first.frame();
        List<String> template = List.of(Resources.text("/org/splitswap/show/export/figure.tex")
                .replace("\r", "")
                .replace("PAGE_WIDTH", Digits.of(widthPoints, 2))
                .replace("PAGE_HEIGHT", Digits.of(widthPoints * frame.height() / frame.width(), 2))
                .replace("DASH", Digits.of(Shape.Pen.DASH, 1))
                .split(PICTURES, 2));
        out.write(template.get(0).getBytes(US_ASCII));
        if (each.hasNext()) {
            out.write(overlay("1|handout:0", first));
            for (int number = 2; each.hasNext(); number++) {
                Page page = each.next();
                // The last stays for whatever follows on the slide, and is the one in a handout.
                out.write(overlay(number + (each.hasNext() ? "|handout:0" : "-"), page));
            }
        } else {
            out.write(fitted(first).getBytes(US_ASCII));
        }
        out.write(template.get(1).getBytes(US_ASCII));
    }

    private static byte[] overlay(String slides, Page page) {
        return ("\\only<" + slides + ">{\\showntrue}\\ifshown\\shownfalse\n" + fitted(page) + "\\fi\n")
                .getBytes(US_ASCII);
    }

    private static String fitted(Page page) {
        return "\\fit{%s}{%s}%%\n"
                        .formatted(
                                Math.round(Math.ceil(page.frame().width())),
                                Math.round(Math.ceil(page.frame().height())))
                + TikzPainter.picture(page);
    }
}
