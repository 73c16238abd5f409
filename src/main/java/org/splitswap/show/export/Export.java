package org.splitswap.show.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.WholeFile;
import org.splitswap.show.export.data.ChromeTrace;
import org.splitswap.show.export.data.Csv;
import org.splitswap.show.export.data.LineTable;
import org.splitswap.show.export.data.SpanTable;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.paper.Exportable;
import org.splitswap.show.figure.paper.Poster;

/**
 * What to export of one run. The window and the command both make one of these.
 *
 * @param range the times or addresses to show; the whole if absent
 * @param walk the stops of a walk-through; otherwise one picture, at the look's cursor
 */
public record Export(Viewpoint viewpoint, View view, Optional<Range> range, Optional<Walk> walk, Style style) {
    /** A range of times that a user typed, either end of which may be left out. The ends are named with a prefix. */
    public static Range times(Optional<Long> fromNanos, Optional<Long> toNanos, long endNanos, String prefix) {
        if (fromNanos.orElse(0L) >= Math.min(endNanos, toNanos.orElse(endNanos))) {
            throw new BadInputException("%1$sfrom must be before %1$sto, and before the run's end at %2$s"
                    .formatted(prefix, Times.exact(endNanos, Times.unitFor(endNanos))));
        }
        return new Range(fromNanos.orElse(0L), toNanos.orElse(endNanos));
    }

    public List<Exportable> posters(Format format) {
        Viewpoint styled = viewpoint.in(style.palette());
        if (walk.isEmpty() && !format.isAnimated()) {
            return List.of(new Poster(view, styled, range));
        }
        return walk.orElseGet(() -> Walk.whole(viewpoint)).stops(styled).stream()
                .<Exportable>map(stop -> new Poster(view, stop, range, true))
                .toList();
    }

    /** The files that writing to this name would make. */
    public List<Path> files(Path file) {
        return walk.map(stops ->
                        Pictures.filesOfWalk(file, posters(Format.of(file)).size()))
                .orElse(List.of(file));
    }

    /** Returns the files that it wrote, or refuses before writing any if one of them is an input. */
    public List<Path> write(Path file, InputFiles inputs, Progress progress) {
        Format format = Format.of(file);
        List<Path> files = files(file);
        files.forEach(inputs::requireApart);
        if (format == Format.CSV) {
            Supplier<Stream<List<String>>> rows = rows(format);
            WholeFile.write(file, out -> writeCsv(rows, out));
        } else if (format.isData()) {
            SpanTable spans = spans();
            WholeFile.write(file, out -> ChromeTrace.write(spans, out));
        } else {
            Pictures.write(posters(format), files, style, progress);
        }
        return files;
    }

    /** The data as a table, with its header. A launch has no spans, so its CSV is of its lines. */
    public Supplier<Stream<List<String>>> rows(Format format) {
        return format == Format.CSV
                        && walk.isEmpty()
                        && viewpoint.run().launch().isPresent()
                ? LineTable.of(viewpoint.run())::stream
                : spans()::cells;
    }

    private static void writeCsv(Supplier<Stream<List<String>>> rows, OutputStream out) throws IOException {
        if (Csv.isAscii(rows.get())) {
            Csv.write(
                    rows.get(), out); // scripts read this table too, so it has no mark that a spreadsheet does not need
        } else {
            Csv.writeForSpreadsheet(rows.get(), out);
        }
    }

    public SpanTable spans() {
        if (walk.isPresent()) {
            throw new BadInputException("a walk-through is pictures; data takes a range of times");
        }
        return new SpanTable(viewpoint, view == View.TIMELINE ? range : Optional.empty());
    }
}
