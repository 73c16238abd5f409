package org.splitswap.course.homework.marking;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;

/**
 * The students of a class.
 *
 * @param idColumn the heading of the column that their ids came from
 */
public record Roster(Path file, String idColumn, List<Student> students) {
    public static final int MOST_STUDENTS = 5_000;

    public static Roster read(Path file, Optional<String> idColumn, Consumer<String> notes) {
        ClassTable table = ClassTable.read(file, IdColumn.isNamed(idColumn), notes);
        if (table.rows().size() > MOST_STUDENTS) {
            throw new PastLimitException("its %s are past the limit of %s"
                            .formatted(Counts.of(table.rows().size(), "student"), Counts.format(MOST_STUDENTS)))
                    .placedAt(file.toString(), 0);
        }
        IdColumn ids = IdColumn.of(table, idColumn);
        List<Student> students = ids.rows().values().stream()
                .map(row -> new Student(ids.id(row), table.name(row)))
                .toList();
        if (students.isEmpty()) {
            throw table.fault(table.header(), "there is no student below this header");
        }
        return new Roster(file, ids.heading(), students);
    }

    /** The headings of a table of students, from which a user may choose the id column. */
    public static List<String> headings(Path file) {
        return ClassTable.read(file, text -> false, note -> {}).header().fields().stream()
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
    }
}
