package org.splitswap.show.export.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** CSV for spreadsheets. */
public final class Csv {
    /** A spreadsheet takes a cell that starts with one of these for a formula, even after spaces. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+@-]");

    private Csv() {}

    /** A cell that stays text. */
    public static String text(String cell) {
        return FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    /** Writes rows in which every cell stays text, so no number may be negative. */
    public static void write(Stream<List<String>> rows, OutputStream out) throws IOException {
        write(rows, new OutputStreamWriter(out, UTF_8));
    }

    public static void write(Stream<List<String>> rows, Writer out) throws IOException {
        CsvWriter csv = writer(out);
        rows.forEachOrdered(row -> csv.writeRecord(row.stream().map(Csv::text).toList()));
        csv.flush();
    }

    /** The same with a byte-order mark, without which a spreadsheet garbles µ and ×. Scripts would trip over the mark. */
    public static void writeForSpreadsheet(Stream<List<String>> rows, OutputStream out) throws IOException {
        writeMark(out);
        write(rows, out);
    }

    public static boolean isAscii(Stream<List<String>> rows) {
        return rows.flatMap(List::stream).flatMapToInt(String::chars).allMatch(character -> character < 128);
    }

    static void writeMark(OutputStream out) throws IOException {
        out.write("\uFEFF".getBytes(UTF_8));
    }

    static CsvWriter writer(Writer out) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }
}
