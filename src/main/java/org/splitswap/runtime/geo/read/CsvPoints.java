package org.splitswap.runtime.geo.read;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.table.Lines;
import org.splitswap.base.table.Row;
import org.splitswap.base.table.TableRows;
import org.splitswap.base.table.Tally;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.PointList;
import org.splitswap.runtime.geo.Points;

/** Reads points from a table, as spreadsheets and programs save it. A row that gives no point is counted in a note. */
final class CsvPoints {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\W*(grand )?(totals?|sum)\\W*");
    private static final Pattern MEAN = Pattern.compile("(?i)\\W*(average|avg|mean)\\W*");

    /** A spreadsheet shows its sums rounded. */
    private static final double ROUNDING = 0.01;

    private final TableLayout layout;
    private final PointList points = new PointList();
    private final Tally repeatedHeaders = new Tally();
    private final Tally shortRows = new Tally();
    private final int sureWidth;
    private int skipped;
    private double sumX;
    private double sumY;

    private CsvPoints(TableLayout layout) {
        this.layout = layout;
        sureWidth = layout.sureWidth();
    }

    static Points read(InputStream in, String source, Columns chosen, Consumer<String> notes) {
        return read(in, source, chosen, Longitudes.GLOBE, notes);
    }

    /** {@code map} is the extent of the polygons that the points are for. */
    static Points read(InputStream in, String source, Columns chosen, Bounds map, Consumer<String> notes) {
        try {
            Lines lines = Lines.of(in);
            TableLayout layout = new LayoutSearch(lines, source, chosen, notes).find(map);
            lines.skip(layout.firstLine() - 1);
            return new CsvPoints(layout)
                    .read(new TableRows(lines, layout.separator(), layout.width(), layout::couldBeRow), source, notes);
        } catch (UncheckedIOException e) {
            throw BadInputException.of(Path.of(source), requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            // The library wraps whatever stops the stream beneath it.
            if (e.getCause() instanceof BadInputException || e.getCause() instanceof CancellationException) {
                throw (RuntimeException) e.getCause();
            }
            throw BadInputException.at(
                    source, 0, "it cannot be read as a table: it is not text, or a line is past the limit of 16M");
        }
    }

    private Points read(TableRows rows, String source, Consumer<String> notes) {
        while (rows.hasNext()) {
            Row row = rows.next();
            try {
                add(row);
            } catch (BadInputException e) {
                throw e.placedAt(source, row.line());
            }
        }
        if (points.count() == 0) {
            throw BadInputException.at(
                    source,
                    0,
                    "no row has coordinates in columns %s and %s"
                            .formatted(layout.x().name(), layout.y().name()));
        }
        rows.report(source, notes);
        shortRows.report(source, "this row is short of fields, and the missing ones are taken to be its last.", notes);
        repeatedHeaders.report(source, "this row repeats the header, and is skipped.", notes);
        if (skipped > 0) {
            notes.accept("%s: skipped %s with no coordinates.".formatted(source, Counts.of(skipped, "row")));
        }
        return points;
    }

    private void add(Row row) {
        if (row.isBlankFrom(0)) {
            return;
        }
        try {
            layout.requireWidth(row);
            add(row, layout.x().read(row), layout.y().read(row));
        } catch (BadInputException e) {
            if (repeatsHeader(row)) {
                repeatedHeaders.add(row.line());
            } else if (isRemark(row) && !(e instanceof PastLimitException)) {
                skipped++;
            } else {
                throw e;
            }
        }
    }

    private void add(Row row, double x, double y) {
        int count = points.count();
        if (Double.isNaN(x)
                || Double.isNaN(y)
                || isSummary(row, x - sumX, y - sumY, TOTAL)
                || (count > 1 && isSummary(row, x - sumX / count, y - sumY / count, MEAN))) {
            skipped++;
        } else {
            points.add(x, y);
            sumX += x;
            sumY += y;
            if (row.width() < sureWidth) {
                shortRows.add(row.line());
            }
        }
    }

    /** A spreadsheet's row of sums or means. The word alone would not tell, since a place can be called Total. */
    private static boolean isSummary(Row row, double offX, double offY, Pattern word) {
        return Math.abs(offX) < ROUNDING
                && Math.abs(offY) < ROUNDING
                && row.fields().stream().anyMatch(word.asMatchPredicate());
    }

    /** Files that were joined end to end keep their headers, and even their byte-order marks. */
    private boolean repeatsHeader(Row row) {
        return layout.header().stream()
                .anyMatch(header -> IntStream.of(layout.x().index(), layout.y().index())
                        .allMatch(column -> Columns.isSame(
                                header.field(column), row.field(column).replaceAll("[\uFEFF\"]", ""))));
    }

    /** A comment, or a footer such as "Source: …" or "(3 rows)" in the first field alone. */
    private static boolean isRemark(Row row) {
        String first = row.field(0).strip();
        return (first.startsWith("#") && !first.matches("#\\d+|#[A-Z/0]+[!?]"))
                || (row.isBlankFrom(1) && first.matches("(?s)[\\p{L}(*©].*"));
    }
}
