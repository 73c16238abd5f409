package org.splitswap.show.figure.paper;

import java.util.List;
import java.util.function.LongFunction;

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
    public record Table(List<List<String>> rows) implements Item {}

    /**
     * Rows of bars over a ruled axis, of addresses or of times.
     *
     * @param unit what one cell of the ruling stands for
     */
    public record Strips(int cells, long unit, LongFunction<String> tick, List<Strip> rows) implements Item {
        /** The same diagram with nothing drawn in it. */
        public Strips blank() {
            return new Strips(
                    cells,
                    unit,
                    tick,
                    rows.stream().map(row -> new Strip(row.name(), List.of())).toList());
        }

        /** Every so many cells have their place written above them. */
        public int cellsPerTick() {
            return Math.max(1, Integer.highestOneBit(cells - 1) / 4);
        }
    }

    /** One row of a diagram. */
    public record Strip(String name, List<Bar> bars) {}

    /** A stretch of a row. One with no name is a free block. */
    public record Bar(long from, long to, String name) {}
}
