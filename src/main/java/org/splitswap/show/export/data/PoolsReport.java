package org.splitswap.show.export.data;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.figure.compare.Contender;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.compare.PoolMeasure;
import org.splitswap.show.figure.compare.PoolTally;

/** Pools side by side, as JSON and as a table. Fields are named as in a run's {@link Report}. */
public final class PoolsReport {
    private static final int FORMAT = 1;

    private PoolsReport() {}

    /** The pools after an operation, and at their fullest. */
    public static void write(PoolComparison comparison, int operation, PrintWriter out) {
        int fullest = comparison.fullest();
        Json.writeObject(out, json -> {
            json.writeNumberField("format", FORMAT);
            json.writeStringField("title", comparison.title());
            json.writeNumberField("steps", comparison.operations());
            json.writeNumberField("step", operation);
            Json.writeArray(
                    json,
                    "pools",
                    comparison.contenders(),
                    contender -> pool -> pool(contender, operation, fullest, pool));
        });
    }

    private static void pool(Contender contender, int operation, int fullest, JsonGenerator json) throws IOException {
        PoolTally.Standing standing = contender.tally().after(operation);
        json.writeStringField("name", contender.name());
        json.writeStringField("allocator", contender.run().layout().allocator().word());
        json.writeNumberField("size", contender.run().layout().size());
        json.writeNumberField("failed", standing.failures());
        json.writeNumberField("highestAddress", standing.highestAddress());
        json.writeNumberField("searched", standing.holesSearched());
        use(standing.pool(), json);
        json.writeObjectFieldStart("fullest");
        json.writeNumberField("step", fullest);
        use(contender.tally().after(fullest).pool(), json);
        json.writeEndObject();
    }

    private static void use(PoolView pool, JsonGenerator json) throws IOException {
        json.writeNumberField("requested", pool.requestedBytes());
        json.writeNumberField("allocated", pool.allocatedBytes());
        json.writeNumberField("reserved", pool.reservedBytes());
        json.writeNumberField("largestFree", pool.largestFree());
        json.writeNumberField("rounding", pool.roundingBytes());
        json.writeNumberField("commonFragmentation", pool.commonFragmentation());
    }

    /** A line for each pool, with its totals up to one operation and its fragmentation after another. */
    public static List<String> table(PoolComparison comparison, int totalsAfter, int fragmentationAfter) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of(""), Stream.of(PoolMeasure.values()).map(PoolMeasure::heading))
                .toList());
        for (Contender contender : comparison.contenders()) {
            rows.add(Stream.concat(
                            Stream.of(contender.name()),
                            Stream.of(PoolMeasure.values())
                                    .map(measure -> measure.words(contender
                                            .tally()
                                            .after(measure.isTotal() ? totalsAfter : fragmentationAfter))))
                    .toList());
        }
        String format = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> (column == 0 ? "%-" : "%")
                        + rows.stream()
                                .mapToInt(row -> Math.max(1, row.get(column).length()))
                                .max()
                                .orElse(1) + "s")
                .collect(Collectors.joining("  "));
        String moment = totalsAfter == fragmentationAfter
                ? "After %s of %s."
                        .formatted(Counts.format(totalsAfter), Counts.of(comparison.operations(), "operation"))
                : "After all %s, but fragmentation is as it was after operation %s, when the most was wanted at once."
                        .formatted(Counts.of(totalsAfter, "operation"), Counts.format(fragmentationAfter));
        return Stream.concat(
                        rows.stream().map(row -> String.format(Locale.ROOT, format, row.toArray())), Stream.of(moment))
                .toList();
    }
}
