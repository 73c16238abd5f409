package org.splitswap.course.homework.marking;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.table.Row;

/** A class's marks, in the order of the key. Whatever scores nothing without being plainly wrong gets a note. */
public record Gradebook(Key key, List<Result> results) {
    /** One answer of one student. */
    public record Mark(Key.Column column, String given, String right, Value.Verdict verdict) {
        public int score() {
            return verdict == Value.Verdict.RIGHT ? column.marks() : 0;
        }
    }

    /** All the answers of one student. */
    public record Result(String id, List<Mark> marks) {
        public int score() {
            return marks.stream().mapToInt(Mark::score).sum();
        }

        public boolean handedIn() {
            return marks.stream().anyMatch(mark -> mark.verdict() != Value.Verdict.BLANK);
        }
    }

    public static Gradebook mark(Path keyFile, Path answersFile, Optional<String> idColumn, Consumer<String> notes) {
        Key key = Key.read(keyFile, notes);
        Predicate<String> isAnswer = heading -> key.columns().stream().anyMatch(column -> column.isUnder(heading));
        ClassTable table = ClassTable.read(answersFile, isAnswer.or(IdColumn.isNamed(idColumn)), notes);
        List<Integer> places = places(key, table);
        Set<String> known = key.entries().stream()
                .map(entry -> Student.identity(entry.id()))
                .collect(Collectors.toSet());
        IdColumn ids = idColumn.isPresent()
                ? IdColumn.of(table, idColumn)
                : IdColumn.matching(table, table.columns(isAnswer.negate()), known);
        Map<String, Row> rows = ids.rows();

        List<Result> results = new ArrayList<>();
        for (Key.Entry entry : key.entries()) {
            Optional<Row> row = Optional.ofNullable(rows.remove(Student.identity(entry.id())));
            List<Mark> marks = new ArrayList<>();
            for (int index = 0; index < places.size(); index++) {
                String given = row.isPresent() ? table.cell(row.get(), places.get(index)) : "";
                String right = entry.answers().get(index);
                Mark mark = new Mark(
                        key.columns().get(index),
                        given,
                        right,
                        Value.of(right).orElseThrow().judge(given));
                doubt(entry.id(), mark).ifPresent(sentence -> notes.accept(table.note(row.orElseThrow(), sentence)));
                marks.add(mark);
            }
            results.add(new Result(entry.id(), List.copyOf(marks)));
        }
        rows.values()
                .forEach(row -> notes.accept(table.note(
                        row,
                        "'%s' is unknown: the key has no such id, so this row is not marked.".formatted(ids.id(row)))));
        Gradebook gradebook = new Gradebook(key, List.copyOf(results));
        gradebook.nameWhatIsMissing(notes);
        return gradebook;
    }

    private void nameWhatIsMissing(Consumer<String> notes) {
        List<String> missing = results.stream()
                .filter(result -> !result.handedIn())
                .map(Result::id)
                .toList();
        if (!missing.isEmpty()) {
            notes.accept("Answers are missing for %s, who %s 0: %s."
                    .formatted(
                            Counts.of(missing.size(), "student"),
                            missing.size() == 1 ? "gets" : "get",
                            String.join(", ", missing)));
        }
        List<String> unanswered = IntStream.range(0, key.columns().size())
                .filter(index -> results.stream()
                        .allMatch(result -> result.marks().get(index).verdict() == Value.Verdict.BLANK))
                .mapToObj(index -> key.columns().get(index).name())
                .toList();
        if (!unanswered.isEmpty() && missing.size() < results.size()) {
            notes.accept("Nobody has an answer under %s. Has that been typed in?".formatted(Phrases.and(unanswered)));
        }
    }

    /** Whether anything has been typed into a table of answers. One that cannot be read may well have answers. */
    public static boolean hasAnswers(Path answersFile) {
        try {
            return ClassTable.read(answersFile, text -> false, note -> {}).rows().stream()
                    .anyMatch(row -> !row.isBlankFrom(1));
        } catch (BadInputException e) {
            return true;
        }
    }

    /** {@code id,score,outOf}, and a row for each student. */
    public List<List<String>> table() {
        return Stream.concat(
                        Stream.of(List.of("id", "score", "outOf")),
                        results.stream().map(result -> List.of(result.id(), "" + result.score(), "" + key.outOf())))
                .toList();
    }

    /** Where each of the key's answers stands in the table. */
    private static List<Integer> places(Key key, ClassTable table) {
        List<String> absent = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        for (Key.Column column : key.columns()) {
            List<Integer> found = table.columns(column::isUnder);
            if (found.size() > 1) {
                throw table.fault(
                        table.header(), "'%s' heads %s columns; keep one".formatted(column.name(), found.size()));
            }
            found.stream().findFirst().ifPresentOrElse(places::add, () -> absent.add("'" + column.name() + "'"));
        }
        if (!absent.isEmpty()) {
            throw table.fault(
                    table.header(),
                    "it has no column for %s; head the answers as the key does".formatted(Phrases.some(absent)));
        }
        return places;
    }

    private static Optional<String> doubt(String id, Mark mark) {
        String answer = "%s's %s, '%s', ".formatted(id, mark.column().name(), mark.given());
        return switch (mark.verdict()) {
            case UNREADABLE ->
                Optional.of(answer
                        + "is unreadable, and scores nothing until it is corrected. The key has %s."
                                .formatted(mark.right()));
            case NO_UNIT ->
                Optional.of(answer
                        + "has no unit, so it is read as bytes and scores nothing. The key has %s."
                                .formatted(mark.right()));
            case RIGHT, WRONG, BLANK -> Optional.empty();
        };
    }
}
