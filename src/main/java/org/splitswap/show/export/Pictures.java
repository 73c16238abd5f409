package org.splitswap.show.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.show.export.paint.Gif;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.PdfPainter;
import org.splitswap.show.export.paint.RasterPainter;
import org.splitswap.show.export.paint.SvgPainter;
import org.splitswap.show.figure.paper.Exportable;

/** Writes one picture, or a walk-through of many, in the format that a file's name asks for. */
public final class Pictures {
    private Pictures() {}

    public static void write(Exportable subject, Style style, Path file) {
        write(List.of(subject), false, style, file, Progress.NONE);
    }

    /** With {@code numbered}, a format that holds one picture gets a file for each: out-01.png, out-02.png, … */
    static List<Path> write(List<Exportable> subjects, boolean numbered, Style style, Path file, Progress progress) {
        Format format = Format.of(file);
        Iterable<Page> pages = pages(subjects, style, progress);
        int width = style.widthPixels();
        switch (format) {
            case PDF -> WholeFile.write(file, out -> PdfPainter.write(pages, PdfPainter.SLIDE_POINTS, out));
            case GIF -> WholeFile.write(file, out -> Gif.write(pages, width, out));
            case HTML -> WholeFile.write(file, out -> WebPage.write(subjects.get(0), pages, out));
            default -> {
                List<Path> written = new ArrayList<>();
                for (Page page : pages) {
                    Path own = numbered ? numbered(file, written.size() + 1, subjects.size()) : file;
                    WholeFile.write(own, out -> {
                        if (format == Format.PNG) {
                            ImageIO.write(RasterPainter.paint(page, width), "png", out);
                        } else {
                            SvgPainter.write(page, width, out);
                        }
                    });
                    written.add(own);
                }
                return written;
            }
        }
        return List.of(file);
    }

    /** Pages of one size, so that nothing jumps between them. Each is drawn only when it is needed. */
    private static Iterable<Page> pages(List<Exportable> subjects, Style style, Progress progress) {
        OptionalDouble tallest = style.slide() || subjects.size() == 1
                ? OptionalDouble.empty()
                : subjects.stream()
                        .mapToDouble(subject -> {
                            progress.report("Measuring the pictures", Progress.UNKNOWN);
                            return subject.figure().height();
                        })
                        .max();
        return () -> IntStream.range(0, subjects.size())
                .mapToObj(index -> {
                    progress.report("Drawing the pictures", (double) index / subjects.size());
                    Page page = Page.of(subjects.get(index), style.slide());
                    return page.withHeight(tallest.orElse(page.frame().height()));
                })
                .iterator();
    }

    private static Path numbered(Path file, int number, int count) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        int digits = Math.max(2, Integer.toString(count).length());
        return file.resolveSibling(name.substring(0, dot)
                + String.format(Locale.ROOT, "-%0" + digits + "d", number)
                + name.substring(dot));
    }
}
