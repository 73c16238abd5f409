package org.splitswap.show.export;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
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
        write(List.of(subject), List.of(file), style, Progress.NONE);
    }

    /** The files that a walk-through of so many pictures takes. A format that holds one gets out-01.png, out-02.png, … */
    public static List<Path> filesOfWalk(Path file, int pictures) {
        Format format = Format.of(file);
        return format == Format.PNG || format == Format.SVG
                ? IntStream.rangeClosed(1, pictures)
                        .mapToObj(number -> numbered(file, number, pictures))
                        .toList()
                : List.of(file);
    }

    /** There is one file, or one for each subject. */
    public static void write(List<Exportable> subjects, List<Path> files, Style style, Progress progress) {
        Format format = Format.of(files.get(0));
        Iterable<Page> pages = pages(subjects, style, progress);
        Iterator<Page> each = pages.iterator();
        int width = style.widthPixels();
        WholeFile.writeAll(files, index -> out -> {
            switch (format) {
                case PDF -> PdfPainter.write(pages, PdfPainter.SLIDE_POINTS, out);
                case GIF -> Gif.write(pages, width, out);
                case HTML -> WebPage.write(subjects.get(0), pages, out);
                case PNG -> RasterPainter.writePng(RasterPainter.paint(each.next(), width), out);
                default -> SvgPainter.write(each.next(), width, out);
            }
        });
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
