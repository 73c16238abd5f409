package org.splitswap.show.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.splitswap.base.Resources;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.SvgPainter;
import org.splitswap.show.figure.paper.Exportable;

/** Writes pages as one HTML file that steps through them and needs nothing else. */
final class WebPage {
    private static final String SLIDES = "<!-- slides -->";

    private WebPage() {}

    static void write(Exportable first, Iterable<Page> pages, boolean clear, OutputStream out) throws IOException {
        // The script takes the page's title from the first picture, so no user's text is ever put into the template.
        List<String> template = List.of(Resources.text("/org/splitswap/show/export/walk-through.html")
                .replace("BACKGROUND", first.palette().background().hex())
                .replace("IS_CLEAR", "" + clear)
                .replace("INK", first.palette().text().hex())
                .split(SLIDES, 2));
        out.write(template.get(0).getBytes(UTF_8));
        for (Page page : pages) {
            SvgPainter.writeInline(page, out);
        }
        out.write(template.get(1).getBytes(UTF_8));
    }
}
