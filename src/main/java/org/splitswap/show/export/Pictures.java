package org.splitswap.show.export;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.show.export.paint.Gif;
import org.splitswap.show.export.paint.Page;
import org.splitswap.show.export.paint.PdfPainter;
import org.splitswap.show.export.paint.RasterPainter;
import org.splitswap.show.export.paint.SvgPainter;
import org.splitswap.show.export.paint.TexFile;
import org.splitswap.show.figure.draw.Rect;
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
        requireRoom(format, subjects.size());
        IntFunction<Page> pageAt = pages(subjects, style, progress);
        Iterable<Page> pages = () -> IntStream.range(0, subjects.size())
                .mapToObj(index -> {
                    progress.report("Drawing the pictures", (double) index / subjects.size());
                    return pageAt.apply(index);
                })
                .iterator();
        Iterator<Page> each = pages.iterator();
        int width = style.widthPixels();
        WholeFile.writeAll(files, index -> out -> {
            switch (format) {
                case PDF -> PdfPainter.write(pages, style.widthPoints(), out);
                case TEX -> TexFile.write(pages, style.widthPoints(), out);
                case GIF -> Gif.write(pages, width, out);
                case HTML -> WebPage.write(subjects.get(0), pages, style.bare(), out);
                case PNG -> RasterPainter.writePng(RasterPainter.paint(each.next(), width), out);
                default -> SvgPainter.write(each.next(), width, out);
            }
        });
    }

    /** Refuses more pictures than a format can take. */
    public static void requireRoom(Format format, int pictures) {
        if (format == Format.TEX && pictures > Limits.OVERLAYS) {
            throw new PastLimitException("a walk-through of %s is past the limit of %s for TeX; choose a range of steps"
                    .formatted(Counts.of(pictures, "picture"), Counts.format(Limits.OVERLAYS)));
        }
    }

    /**
     * Each subject's page by its index, drawn only when it is needed. So that nothing jumps between them, they have one frame, and on
     * slides all drawings get only the height that the fullest can spare.
     */
    public static IntFunction<Page> pages(List<Exportable> subjects, Style style, Progress progress) {
        if (subjects.size() == 1) {
            return index -> style.page(subjects.get(index));
        }
        double extraHeight = measured(subjects, style::spareHeight, progress)
                .reduce(Math::min)
                .orElseThrow();
        Rect frame = measured(
                        subjects, subject -> style.page(subject, extraHeight).frame(), progress)
                .reduce(Rect::union)
                .orElseThrow();
        return index -> style.page(subjects.get(index), extraHeight).withFrame(frame);
    }

    private static <T> Stream<T> measured(
            List<Exportable> subjects, Function<Exportable, T> measure, Progress progress) {
        return subjects.stream().map(subject -> {
            progress.report("Measuring the pictures", Progress.UNKNOWN);
            return measure.apply(subject);
        });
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
