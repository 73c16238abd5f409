package org.splitswap.base.table;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The lines of a table, with a view of those that are still to come. */
public final class Lines {
    /** Unicode keeps these two out of text, so with them as separator and quote the library leaves each line whole. */
    private static final char NO_SEPARATOR = '\uFFFE';

    private static final char NO_QUOTE = '\uFFFF';

    private final Iterator<String> source;
    private final List<String> ahead = new ArrayList<>();
    private int head;
    private int number = 1;

    Lines(Iterator<String> source) {
        this.source = source;
    }

    public static Lines of(InputStream in) {
        return new Lines(CsvReader.builder()
                .fieldSeparator(NO_SEPARATOR)
                .quoteCharacter(NO_QUOTE)
                .skipEmptyLines(false)
                .detectBomHeader(true)
                .ofCsvRecord(in)
                .stream()
                .map(line -> line.getField(0))
                .iterator());
    }

    /** The number of the next line, counting from 1. */
    int number() {
        return number;
    }

    /** Whether there is a line so far past the next. */
    public boolean has(int distance) {
        while (head + distance >= ahead.size() && source.hasNext()) {
            ahead.add(source.next());
        }
        return head + distance < ahead.size();
    }

    /** A line that {@link #has} has found. */
    public String peek(int distance) {
        return ahead.get(head + distance);
    }

    /** The next lines, which {@link #has} has found. */
    public List<String> peekFirst(int count) {
        return List.copyOf(ahead.subList(head, head + count));
    }

    /** Passes lines that {@link #has} has found. */
    public void skip(int count) {
        head += count;
        number += count;
        if (head >= ahead.size() - head) {
            ahead.subList(0, head).clear();
            head = 0;
        }
    }
}
