package org.splitswap.show.export.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.IntBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.run.engine.ClusterJob;
import org.splitswap.runtime.geo.Points;

/** The result of {@code cluster} as CSV. */
public final class ClusterCsv {
    private static final String OUTSIDE = "(outside)";

    private final ClusterJob job;
    private final List<String> names;

    public ClusterCsv(ClusterJob job) {
        this.job = job;
        names = Stream.concat(Stream.of(OUTSIDE), job.workload().atlas().names().stream())
                .map(Csv::text)
                .toList();
    }

    /** A row for each feature with points, most first, and then the points outside. */
    public void writeCounts(Writer out) throws IOException {
        IntBuffer counts = job.result().counts();
        CsvWriter csv = Csv.writer(out).writeRecord("name", "points");
        IntStream.range(1, names.size())
                .filter(bin -> counts.get(bin) > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(bin -> -counts.get(bin))
                        .thenComparing(names::get))
                .forEach(bin -> csv.writeRecord(names.get(bin), Integer.toString(counts.get(bin))));
        csv.writeRecord(OUTSIDE, Integer.toString(counts.get(0))).flush();
    }

    /** A row for each point, in the order of the input, after the byte-order mark that tells a spreadsheet of UTF-8. */
    public void writeLabels(OutputStream out) throws IOException {
        Csv.writeMark(out);
        Points points = job.workload().points();
        CsvWriter csv = Csv.writer(new OutputStreamWriter(out, UTF_8)).writeRecord("x", "y", "name");
        for (int i = 0; i < points.count(); i++) {
            csv.writeRecord(
                    Double.toString(points.x(i)),
                    Double.toString(points.y(i)),
                    names.get(job.result().labels().get(i) + 1));
        }
        csv.flush();
    }
}
