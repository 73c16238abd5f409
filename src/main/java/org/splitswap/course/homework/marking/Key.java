package org.splitswap.course.homework.marking;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.table.Row;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Problem;

/**
 * The right answers of a class: {@code id}, and then a column for each answer. One that is not worth one mark says so in its
 * heading, as in "period (2 marks)", so that the file alone is enough to mark by.
 */
public record Key(List<Column> columns, List<Entry> entries) {
    private static final Pattern WITH_MARKS =
            Pattern.compile("(?i)(.*?) *[(\\[（] *(\\S+) +(?:mark|point|pt)s? *[)\\]）]");
    private static final int MOST_MARKS = 1_000;

    /** An answer that every student is asked for. */
    public record Column(String name, int marks) {
        String heading() {
            return marks == 1 ? name : "%s (%s marks)".formatted(name, marks);
        }

        /** Whether a heading of a table of answers stands for this one, with or without its marks. */
        boolean isUnder(String heading) {
            return Answer.plain(WITH_MARKS.matcher(heading.strip()).replaceFirst("$1"))
                    .equals(Answer.plain(name));
        }
    }

    /** One student's right answers, in the order of the columns. */
    public record Entry(String id, List<String> answers) {}

    /** The key to each student's problem. All the problems ask for the same answers. */
    public static Key of(List<Student> students, List<Problem> problems) {
        return new Key(
                problems.get(0).answers().stream()
                        .map(answer -> new Column(answer.name(), answer.marks()))
                        .toList(),
                IntStream.range(0, students.size())
                        .mapToObj(index -> new Entry(
                                students.get(index).id(),
                                problems.get(index).answers().stream()
                                        .map(Answer::text)
                                        .toList()))
                        .toList());
    }

    public static Key read(Path file, Consumer<String> notes) {
        ClassTable table = ClassTable.read(file, text -> false, notes);
        IdColumn ids = IdColumn.of(table, Optional.empty());
        Map<Boolean, List<Integer>> hasAnswers =
                table.columns(text -> !text.isEmpty() && Heading.of(text).isEmpty()).stream()
                        .collect(Collectors.partitioningBy(place -> table.rows().stream()
                                .anyMatch(row -> Value.of(row.field(place)).isPresent())));
        List<Integer> places = requireNonNull(hasAnswers.get(true));
        List<Integer> others = requireNonNull(hasAnswers.get(false));
        if (places.isEmpty()) {
            throw table.fault(
                    table.header(),
                    "it holds no right answers; is this the key, which comes before the students' answers?");
        }
        if (!others.isEmpty()) {
            notes.accept(table.note(
                    table.header(),
                    "the key has no answers under %s, so that is not marked.".formatted(table.quoted(others))));
        }
        List<Column> columns =
                places.stream().map(place -> column(table, place)).toList();
        List<Entry> entries = new ArrayList<>();
        for (Row row : ids.rows().values()) {
            for (int place : places) {
                if (Value.of(table.cell(row, place)).isEmpty()) {
                    throw table.fault(
                            row,
                            "%s under '%s' is no size, count or time, and a key needs one in every cell"
                                    .formatted(
                                            row.field(place).isEmpty()
                                                    ? "the empty cell"
                                                    : "'" + row.field(place) + "'",
                                            table.header().field(place)));
                }
            }
            entries.add(new Entry(ids.id(row), places.stream().map(row::field).toList()));
        }
        return new Key(columns, List.copyOf(entries));
    }

    private static Column column(ClassTable table, int place) {
        String heading = table.cell(table.header(), place);
        Matcher marked = WITH_MARKS.matcher(heading);
        try {
            return marked.matches()
                    ? new Column(marked.group(1), Counts.parse(marked.group(2), "marks", 0, MOST_MARKS))
                    : new Column(heading, 1);
        } catch (BadInputException e) {
            throw table.fault(table.header(), e.reason());
        }
    }

    public int outOf() {
        return columns.stream().mapToInt(Column::marks).sum();
    }

    public List<List<String>> table() {
        return table(Entry::answers);
    }

    /** The same with no answers in it, for the students' own. */
    public List<List<String>> blankTable() {
        return table(entry -> Collections.nCopies(columns.size(), ""));
    }

    /** Whether marking by this key gives what marking by an older one would, for every student whom both have. */
    public boolean agreesWith(Key older) {
        Map<String, List<String>> own =
                entries.stream().collect(Collectors.toMap(entry -> Student.identity(entry.id()), Entry::answers));
        return older.entries.stream()
                .allMatch(entry -> own.getOrDefault(Student.identity(entry.id()), entry.answers())
                        .equals(entry.answers()));
    }

    private List<List<String>> table(Function<Entry, List<String>> cells) {
        return Stream.concat(
                        Stream.of(
                                row("id", columns.stream().map(Column::heading).toList())),
                        entries.stream().map(entry -> row(entry.id(), cells.apply(entry))))
                .toList();
    }

    private static List<String> row(String first, List<String> others) {
        return Stream.concat(Stream.of(first), others.stream()).toList();
    }
}
