package org.splitswap.show.figure.paper;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A document for paper, as a list of items. It becomes Markdown or pages. */
public record Handout(String title, List<Item> items) {
    /** A part of a handout. */
    public sealed interface Item {}

    /** A title, at the top of a new page. */
    public record Title(String text) implements Item {}

    /** A heading within a page. */
    public record Heading(String text) implements Item {}

    /** A paragraph. */
    public record Words(String text) implements Item {}

    /** A table whose first row is its heading. An empty cell is for the student to fill in. */
    public record Table(List<List<String>> rows) implements Item {
        /** A heading, and then a row for each item. */
        public static <T> Table of(List<String> heading, Stream<T> items, Function<T, List<String>> row) {
            return new Table(Stream.concat(Stream.of(heading), items.map(row)).toList());
        }
    }

    /**
     * Rows of bars over a ruled axis, of addresses or of times. Every cell of the ruling is drawn as wide as the others, so
     * the scale is stretched where the edges lie close together.
     *
     * @param edges where the cells begin, and where the last one ends
     */
    public record Strips(List<Long> edges, LongFunction<String> tick, List<Strip> rows) implements Item {
        /** An even ruling from 0, in which one cell stands for {@code unit}. */
        public Strips(int cells, long unit, LongFunction<String> tick, List<Strip> rows) {
            this(
                    LongStream.rangeClosed(0, cells)
                            .map(cell -> cell * unit)
                            .boxed()
                            .toList(),
                    tick,
                    rows);
        }

        public Strips withRows(List<Strip> others) {
            return new Strips(edges, tick, others);
        }

        /** The same diagram with nothing drawn in it. */
        public Strips blank() {
            return withRows(
                    rows.stream().map(row -> new Strip(row.name(), List.of())).toList());
        }

        public int cells() {
            return edges.size() - 1;
        }

        public boolean isEven() {
            return IntStream.range(0, edges.size()).allMatch(cell -> edges.get(cell) == cell * edges.get(1));
        }

        /** Every so many cells have their place written above them, where there is room. */
        public int cellsPerTick() {
            return isEven() ? Math.max(1, Integer.highestOneBit(cells() - 1) / 4) : 1;
        }

        /** How many cells lie before an address or a time. */
        public double place(long at) {
            int found = Collections.binarySearch(edges, at);
            int cell = Math.min(cells() - 1, found >= 0 ? found : -found - 2);
            return cell + (double) (at - edges.get(cell)) / (edges.get(cell + 1) - edges.get(cell));
        }
    }

    /** One row of a diagram. */
    public record Strip(String name, List<Bar> bars) {}

    /** A stretch of a row. A free one is drawn hollow, and needs no name. */
    public record Bar(long from, long to, String name, boolean free) {
        public Bar(long from, long to, String name) {
            this(from, to, name, false);
        }
    }
}
