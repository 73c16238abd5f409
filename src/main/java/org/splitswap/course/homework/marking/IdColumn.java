package org.splitswap.course.homework.marking;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.splitswap.base.table.Row;
import org.splitswap.course.homework.problem.Answer;

/** The column of a table that tells its students apart. */
record IdColumn(ClassTable table, int column) {
    /** A spreadsheet saves a long number as it shows it, and the other digits are gone. */
    private static final Pattern ROUNDED = Pattern.compile("(?i)\\d([.,]\\d+)?E\\+\\d+");

    private static final String CHOOSE = "say which is the id column (--id)";

    /** Whether a heading is the one that a user has asked for. */
    static Predicate<String> isNamed(Optional<String> wanted) {
        return text -> wanted.filter(name -> Answer.plain(name).equals(Answer.plain(text)))
                .isPresent();
    }

    /** The one that a user names, or else the one with the best heading. It is never a guess between two. */
    static IdColumn of(ClassTable table, Optional<String> wanted) {
        List<Integer> all = table.columns(text -> !text.isEmpty());
        List<Integer> found = wanted.isPresent() ? table.columns(isNamed(wanted)) : byHeading(table);
        if (found.isEmpty()) {
            throw table.fault(
                    table.header(),
                    wanted.map(name -> "it has no column '%s'; its columns are %s".formatted(name, table.quoted(all)))
                            .orElse(
                                    "no column is plainly the students' id among %s; %s or, if this row is a student, add a header above it with 'id' in it"
                                            .formatted(table.quoted(all), CHOOSE)));
        }
        return theOnly(table, found);
    }

    /** The one that has the most ids of a key, whatever its heading. */
    static IdColumn matching(ClassTable table, List<Integer> candidates, Set<String> identities) {
        ToLongFunction<Integer> matches = column -> table.rows().stream()
                .map(row -> Student.identity(row.field(column)))
                .distinct()
                .filter(identities::contains)
                .count();
        long most = candidates.stream().mapToLong(matches).max().orElse(0);
        List<Integer> best = candidates.stream()
                .filter(column -> matches.applyAsLong(column) == most)
                .toList();
        return most == 0 ? of(table, Optional.empty()) : theOnly(table, best);
    }

    private static List<Integer> byHeading(ClassTable table) {
        if (table.isFromCanvas()) {
            return table.columns(isNamed(Optional.of("id")));
        }
        // Moodle exports "ID number" even where nobody has one.
        return Stream.of(Heading.values())
                .filter(Heading::identifies)
                .map(heading -> table.columns(heading).stream()
                        .filter(column -> table.rows().isEmpty()
                                || table.rows().stream()
                                        .anyMatch(row -> !row.field(column).isEmpty()))
                        .toList())
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static IdColumn theOnly(ClassTable table, List<Integer> columns) {
        long different = columns.stream()
                .map(column -> table.rows().stream()
                        .map(row -> Student.identity(row.field(column)))
                        .toList())
                .distinct()
                .count();
        if (different > 1) {
            throw table.fault(
                    table.header(),
                    "the id is ambiguous: it could be in %s; %s".formatted(table.quoted(columns), CHOOSE));
        }
        return new IdColumn(table, columns.get(0));
    }

    String heading() {
        return table.header().field(column);
    }

    String id(Row row) {
        return table.cell(row, column);
    }

    /** Each row by its student's {@linkplain Student#identity identity}, in the table's order. */
    Map<String, Row> rows() {
        Map<String, Row> rows = new LinkedHashMap<>();
        for (Row row : table.rows()) {
            String id = id(row);
            if (Answer.plain(id).isEmpty()) {
                String name = table.name(row);
                throw table.fault(
                        row,
                        "%s has no id under '%s'; fill that in, take the row out, or choose another id column (--id)"
                                .formatted(name.isEmpty() ? "this row" : name, heading()));
            }
            if (ROUNDED.matcher(id).matches()) {
                throw table.fault(
                        row,
                        "a spreadsheet has shortened the id '%s', and digits may be lost; format that column as text, and save it again"
                                .formatted(id));
            }
            Row earlier = rows.putIfAbsent(Student.identity(id), row);
            if (earlier != null) {
                throw table.fault(
                        row,
                        "the id '%s' is repeated: it is also on line %s%s; keep one row for each student"
                                .formatted(
                                        id,
                                        earlier.line(),
                                        id(earlier).equals(id) ? "" : ", as '" + id(earlier) + "'"));
            }
        }
        return rows;
    }
}
