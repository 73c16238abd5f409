package org.splitswap.course.homework.marking;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Phrases;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.table.Lines;
import org.splitswap.base.table.Row;
import org.splitswap.base.table.Separator;
import org.splitswap.base.table.TableRows;
import org.splitswap.course.homework.problem.Answer;

/**
 * A table with a row for each student, as a learning platform or a spreadsheet saves it. Its header is the row with the most
 * headings that mean something here, which also settles the separator and passes over any title.
 *
 * @param rows those below the header that could be a student's
 */
record ClassTable(Path file, Row header, List<Row> rows) {
    private static final List<Separator> SEPARATORS =
            List.of(Separator.COMMA, Separator.SEMICOLON, Separator.TAB, Separator.BAR);

    /** The header is looked for in so many lines. */
    private static final int TOP_LINES = 50;

    /** A gradebook of the largest class, with hundreds of columns, is smaller. */
    private static final long MOST_BYTES = 16 * Sizes.M;

    /** A header and one id. */
    private static final int LEAST_BYTES = 4;

    private static final String EMPTY = "there is no table in it";

    /** What stands in for a byte that is not UTF-8. */
    private static final char UNREADABLE = '\uFFFD';

    /** How a row below a table begins that is no student's. */
    private static final Pattern REMARK =
            Pattern.compile("(?i)#\\s.*|totals?|average|(total|count|source|notes?|exported|generated)[: ].*");

    private record Layout(Separator separator, Row header, int score) {}

    /** {@code expected} tells the headings that the caller looks for, beside ids and names. */
    static ClassTable read(Path file, Predicate<String> expected, Consumer<String> notes) {
        byte[] bytes = bytes(file);
        Lines lines = Lines.of(new ByteArrayInputStream(bytes));
        List<String> top = lines.peekFirst(
                (int) IntStream.range(0, TOP_LINES).takeWhile(lines::has).count());
        if (bytes.length < LEAST_BYTES) {
            throw BadInputException.at(file.toString(), 0, EMPTY);
        }
        if (top.stream().anyMatch(line -> line.indexOf('\0') >= 0)) {
            throw BadInputException.at(
                    file.toString(), 0, "this is not a table in text; in your spreadsheet, save it as CSV UTF-8");
        }
        Layout layout = SEPARATORS.stream()
                .flatMap(separator -> TableRows.of(top, separator).stream()
                        .map(row -> new Layout(separator, row, score(row, expected))))
                .max(Comparator.comparingInt(Layout::score)
                        .thenComparingInt(one -> one.score() > 0 ? -one.header().line() : 0)
                        .thenComparingLong(one -> filled(one.header())))
                .orElseThrow(() -> BadInputException.at(file.toString(), 0, EMPTY));
        Row header = tidy(layout.header());
        lines.skip(header.lastLine());
        TableRows reader =
                new TableRows(lines, layout.separator(), header.width(), row -> row.width() == header.width());
        List<Row> rows = new ArrayList<>();
        while (reader.hasNext()) {
            Row row = tidy(reader.next());
            if (!row.isBlankFrom(0) && !row.fields().equals(header.fields())) {
                rows.add(row);
            }
        }
        ClassTable table = new ClassTable(file, header, rows);
        table.requireNoneTooWide(layout.separator());
        return new ClassTable(file, header, table.students(notes));
    }

    /** The text of a cell that matters. */
    String cell(Row row, int column) {
        if (row.field(column).indexOf(UNREADABLE) >= 0) {
            throw fault(row, "this is not UTF-8 text; in your spreadsheet, save it as CSV UTF-8");
        }
        return row.field(column);
    }

    /** The columns whose headings pass a test. */
    List<Integer> columns(Predicate<String> wanted) {
        return IntStream.range(0, header.width())
                .filter(column -> wanted.test(header.field(column)))
                .boxed()
                .toList();
    }

    List<Integer> columns(Heading kind) {
        return columns(text -> Heading.of(text).equals(Optional.of(kind)));
    }

    /** Some columns, for a message. */
    String quoted(List<Integer> columns) {
        return Phrases.and(columns.stream()
                .limit(12)
                .map(column -> "'" + header.field(column) + "'")
                .toList());
    }

    /** A student's name, from one column or from two. */
    String name(Row row) {
        List<Integer> parts = Stream.of(Heading.FIRST_NAME, Heading.LAST_NAME)
                .flatMap(part -> columns(part).stream().limit(1))
                .toList();
        List<Integer> whole = columns(Heading.FULL_NAME).stream().limit(1).toList();
        // Beside a first name alone, "Name" is the last name.
        return (parts.size() == 2 ? parts.stream() : Stream.concat(parts.stream(), whole.stream()))
                .map(column -> cell(row, column))
                .collect(Collectors.joining(" "))
                .strip();
    }

    /** Canvas's gradebook has several ids, of which only "ID" is always filled in. */
    boolean isFromCanvas() {
        return Answer.plain(header.field(0)).matches("student|lastname")
                && !columns(text -> Answer.plain(text).equals("id")).isEmpty()
                && !columns(text -> Answer.plain(text).matches("sis(user|login)id|section"))
                        .isEmpty();
    }

    BadInputException fault(Row row, String reason) {
        return BadInputException.at(file.toString(), row.line(), reason);
    }

    String note(Row row, String sentence) {
        return file + ":" + row.line() + ": " + sentence;
    }

    /** Leaves out the rows that Canvas adds, and remarks below the table. */
    private List<Row> students(Consumer<String> notes) {
        int points = IntStream.range(0, Math.min(3, rows.size()))
                .filter(index -> Answer.plain(rows.get(index).field(0)).equals("pointspossible"))
                .findFirst()
                .orElse(-1);
        List<Row> kept = new ArrayList<>();
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            if (index == points || (index < points && row.field(0).isEmpty())) {
                continue;
            }
            if ((points >= 0 || isFromCanvas()) && Answer.plain(name(row)).matches("studenttest|teststudent")) {
                notes.accept(note(row, "Canvas's test student is left out."));
            } else if (rows.subList(index, rows.size()).stream()
                    .allMatch(last -> REMARK.matcher(last.field(0)).matches())) {
                notes.accept(note(row, "'%s' is taken for a remark, and left out.".formatted(row.field(0))));
            } else {
                kept.add(row);
            }
        }
        return List.copyOf(kept);
    }

    /** Such a row's cells have slipped, so that its answers would stand under the wrong headings. */
    private void requireNoneTooWide(Separator separator) {
        for (Row row : rows) {
            if (!row.isBlankFrom(header.width())) {
                throw fault(
                        row,
                        "this row has more cells than the header on line %s; put quotes round any cell with %s in it"
                                .formatted(header.line(), separator.words()));
            }
        }
    }

    /** An id counts for more than a name, which a title such as "Name,CS 101" may have too. */
    private static int score(Row row, Predicate<String> expected) {
        return row.fields().stream()
                .mapToInt(text -> expected.test(text)
                        ? 3
                        : Heading.of(text)
                                .map(heading -> heading.identifies() ? 3 : 1)
                                .orElse(0))
                .sum();
    }

    private static long filled(Row row) {
        return row.fields().stream().filter(text -> !text.isBlank()).count();
    }

    /** Takes off padding, and the guards that keep a spreadsheet from reading a cell as a formula or a number. */
    private static Row tidy(Row row) {
        return new Row(
                row.line(),
                row.lastLine(),
                row.fields().stream()
                        .map(text -> text.replaceAll("[\\h\\v\\p{Cc}]+", " ")
                                .replaceAll("[\\u200b\\ufeff]", "")
                                .strip()
                                .replaceFirst("^'(?=[=+@-]|\\d+$)|^=\"(.*)\"$", "$1"))
                        .toList());
    }

    private static byte[] bytes(Path file) {
        try (InputStream in = Inputs.open(file, MOST_BYTES, Progress.NONE)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }
}
