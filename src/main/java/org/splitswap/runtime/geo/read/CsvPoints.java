package org.splitswap.runtime.geo.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.runtime.geo.PointList;
import org.splitswap.runtime.geo.Points;

/** Reads points from a table with a header, as spreadsheets save it. */
final class CsvPoints {
    private static final int HEADER_SEARCH_BYTES = 1 << 16;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern NO_VALUE = Pattern.compile("|-|#?n/?a|nan|null|none", Pattern.CASE_INSENSITIVE);

    private final CsvHeader header;
    private final PointList points = new PointList();
    private int skipped;
    private double sumX;
    private double sumY;

    private CsvPoints(CsvHeader header) {
        this.header = header;
    }

    static Points read(InputStream stream, String source, Columns chosen, Consumer<String> notes) {
        try (InputStream in = new BufferedInputStream(stream)) {
            in.mark(HEADER_SEARCH_BYTES);
            CsvPoints reader = new CsvPoints(CsvHeader.find(in.readNBytes(HEADER_SEARCH_BYTES), source, chosen));
            in.reset();
            for (CsvRecord row : CsvHeader.rows(in, reader.header.separator())) {
                try {
                    reader.add(row);
                } catch (BadInputException e) {
                    throw e.placedAt(source, (int) row.getStartingLineNumber());
                }
            }
            if (reader.points.count() == 0) {
                throw BadInputException.at(source, 0, "no row has coordinates");
            }
            if (reader.skipped > 0) {
                notes.accept("%s: skipped %s with no coordinates.".formatted(source, Counts.of(reader.skipped, "row")));
            }
            return reader.points;
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            throw BadInputException.at(source, 0, "it cannot be read as a table: " + e.getMessage());
        }
    }

    private void add(CsvRecord row) {
        if (row.getStartingLineNumber() <= header.line() || isBlankFrom(row, 0)) {
            return;
        }
        if (!isBlankFrom(row, header.names().size())) {
            throw new BadInputException(
                    "this row has %d fields and the header has %d; quote any field that contains '%s'"
                            .formatted(row.getFieldCount(), header.names().size(), header.separator()));
        }
        double x = coordinate(row, header.x());
        double y = coordinate(row, header.y());
        if (Double.isNaN(x) || Double.isNaN(y) || isTotal(row, x, y)) {
            skipped++;
        } else {
            points.add(x, y);
            sumX += x;
            sumY += y;
        }
    }

    /** A spreadsheet's row of sums. The word alone would not tell, since a place can be called Total. */
    private boolean isTotal(CsvRecord row, double x, double y) {
        return Math.abs(x - sumX) < 0.01
                && Math.abs(y - sumY) < 0.01
                && row.getFields().stream().anyMatch(field -> field.matches("(?i)\\W*(grand )?(totals?|sum)\\W*"));
    }

    private static boolean isBlankFrom(CsvRecord row, int first) {
        for (int field = first; field < row.getFieldCount(); field++) {
            if (!row.getField(field).isBlank()) {
                return false;
            }
        }
        return true;
    }

    /** The number in a field, with a decimal point or comma; NaN where the field says that there is none. */
    private double coordinate(CsvRecord row, int column) {
        String field = column < row.getFieldCount() ? row.getField(column) : "";
        String text = field.replace('\u00a0', ' ').strip().replace(',', '.').replace('−', '-');
        if (NUMBER.matcher(text).matches()) {
            return Double.parseDouble(text);
        }
        if (NO_VALUE.matcher(text).matches()) {
            return Double.NaN;
        }
        throw new BadInputException("'%s' in column %s is not a plain decimal number"
                .formatted(field, header.names().get(column)));
    }
}
