package org.splitswap.base.table;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.splitswap.base.Sizes;

/**
 * Makes rows of a table's lines. A quote that opens a field may mean two things, which only the lines round it tell apart:
 *
 * <pre>
 * 1,"Old mill,48.85,2.35        1,"Old mill,
 * 2,pipe 12",52.52,13.40        north side",48.85,2.35
 * </pre>
 *
 * To the standard each is one row. On the left, though, both lines are rows by themselves, so the quotes are <em>stray</em>:
 * part of the text. Whatever is not sure gets a note.
 */
public final class TableRows {
    /** A quoted field that has not closed after so many characters never will. */
    private static final long LONGEST_FIELD = 16 * Sizes.M;

    /** What a line costs the heap beside its text, so that endless empty lines count too. */
    private static final int LINE_OVERHEAD = 64;

    /** After so many lines that are rows by themselves, there is no need to look for the closing quote. */
    private static final int CONVINCING_ROWS = 100;

    private final Lines lines;
    private final Separator separator;
    private final int width;
    private final Predicate<Row> isRow;
    private final Tally strayQuotes = new Tally();
    private final Tally swallowedRows = new Tally();

    /** {@code isRow} says whether fields would make sense as a row of this table, which has {@code width} columns. */
    public TableRows(Lines lines, Separator separator, int width, Predicate<Row> isRow) {
        this.lines = lines;
        this.separator = separator;
        this.width = width;
        this.isRow = isRow;
    }

    /** The rows of some lines, for as long as nothing is known of the table's layout. */
    public static List<Row> of(List<String> text, Separator separator) {
        TableRows rows = new TableRows(new Lines(text.iterator()), separator, 0, row -> false);
        List<Row> all = new ArrayList<>();
        while (rows.hasNext()) {
            all.add(rows.next());
        }
        return all.stream().filter(row -> !row.isBlankFrom(0)).toList();
    }

    public boolean hasNext() {
        return lines.has(0);
    }

    public Row next() {
        int taken = 1;
        SplitText fields = bestSplit(lines.peek(0));
        while (fields.open()) {
            OptionalInt closing = closingLine(taken, taken == 1 ? isRowByItself(lines.peek(0)) : isRow(fields));
            if (closing.isEmpty() || fields.values().size() == SplitText.MOST) {
                strayQuotes.add(lines.number() + taken - 1);
                SplitText plain = split(lines.peek(0), SplitText.Quoting.NONE);
                fields = taken == 1 && !isWholeRow(fields) && isWholeRow(plain) ? plain : fields;
                break;
            }
            taken = closing.getAsInt() + 1;
            fields = split(String.join("\n", lines.peekFirst(taken)), SplitText.Quoting.DOUBLED);
        }
        Row row = new Row(lines.number(), lines.number() + taken - 1, fields.values());
        lines.skip(taken);
        return row;
    }

    public void report(String source, Consumer<String> notes) {
        strayQuotes.report(
                source,
                "a quote opens a field and does not close in its row, so it is read as part of the text.",
                notes);
        swallowedRows.report(
                source,
                "a quoted field takes in lines that look like rows, and they give no points. If they should, remove the quotes.",
                notes);
    }

    /** The standard reading of a line, unless only another gives a whole row. */
    private SplitText bestSplit(String line) {
        SplitText standard = split(line, SplitText.Quoting.DOUBLED);
        if ((standard.regular() && standard.values().size() == width) || line.indexOf('"') < 0) {
            return standard;
        }
        SplitText escaped = line.contains("\\\"") ? split(line, SplitText.Quoting.BACKSLASH) : standard;
        if (escaped.regular() && isWholeRow(escaped)) {
            return escaped;
        }
        SplitText plain = split(line, SplitText.Quoting.NONE);
        if (standard.open() || !isWholeRow(plain)) {
            return standard;
        }
        // Text often holds a comma, and hardly ever a tab.
        return standard.regular() && separator != Separator.TAB && isRow(standard) ? standard : plain;
    }

    /** How far ahead the line is that closes a quoted field; nothing if the quote is a stray one. */
    private OptionalInt closingLine(int from, boolean opensInRow) {
        int rows = 0;
        int others = 0;
        long length = 0;
        for (int ahead = from; length < LONGEST_FIELD && lines.has(ahead); ahead++) {
            String line = lines.peek(ahead);
            int quote = SplitText.closingQuote(line, 0, SplitText.Quoting.DOUBLED);
            boolean passedRows = rows > 0;
            if (isRowByItself(line)) {
                rows++;
            } else if (!line.isBlank()) {
                others++;
            }
            boolean stray = opensInRow && rows > others;
            if (quote >= 0 && !stray && separator.endsField(line, quote + 1)) {
                if (passedRows || (opensInRow && rows > 0)) {
                    swallowedRows.add(lines.number() + from - 1);
                }
                return OptionalInt.of(ahead);
            }
            if (quote >= 0 || (stray && rows >= CONVINCING_ROWS)) {
                break;
            }
            length += line.length() + LINE_OVERHEAD;
        }
        return OptionalInt.empty();
    }

    private SplitText split(String text, SplitText.Quoting quoting) {
        return SplitText.split(text, separator, quoting);
    }

    private boolean isRowByItself(String line) {
        return isRow(split(line, SplitText.Quoting.DOUBLED))
                || (line.indexOf('"') >= 0 && isWholeRow(split(line, SplitText.Quoting.NONE)));
    }

    private boolean isWholeRow(SplitText fields) {
        return fields.values().size() == width && isRow(fields);
    }

    private boolean isRow(SplitText fields) {
        return isRow.test(new Row(lines.number(), lines.number(), fields.values()));
    }
}
