package org.splitswap.course.homework;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.marking.Gradebook;
import org.splitswap.course.homework.marking.Key;
import org.splitswap.course.homework.marking.Roster;
import org.splitswap.course.homework.marking.Student;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.show.export.Handouts;
import org.splitswap.show.export.data.Csv;
import org.splitswap.show.figure.paper.Handout;

/**
 * The folder of one homework for one class: a sheet for each student, the key, a blank table for their answers, and their
 * problems, from which feedback is worked out.
 */
public record ClassFolder(Path folder) {
    public Path key() {
        return folder.resolve("key.csv");
    }

    public Path answers() {
        return folder.resolve("answers.csv");
    }

    /** Writes all the files or none, and says what it wrote. Answers that have been typed in are never lost. */
    public String write(
            ProblemSource source,
            Roster roster,
            String secret,
            InputFiles inputs,
            Progress progress,
            Consumer<String> notes) {
        List<Student> students = roster.students();
        List<Path> files = new ArrayList<>(students.stream()
                .map(student -> folder.resolve(student.fileName() + ".pdf"))
                .toList());
        files.addAll(List.of(key(), StoredProblems.beside(key()), answers()));
        files.forEach(inputs.and(InputFiles.of(roster.file()))::requireApart);
        requireFolder(folder);

        List<Problem> problems = Batches.map(
                        students,
                        student -> source.forStudent(student.identity(), secret),
                        "Making the problems",
                        progress)
                .toList();
        Key key = Key.of(students, problems);
        if (Files.exists(answers()) && Gradebook.hasAnswers(answers())) {
            if (Files.exists(key()) && !key.agreesWith(Key.read(key(), note -> {}))) {
                throw BadInputException.at(
                        folder.toString(),
                        0,
                        "it holds other homework, with answers typed in; choose another folder, or give the secret that made it");
            }
            files.remove(answers());
            notes.accept(answers() + " has answers in it, so it is left as it is. Add a row for any new student.");
        }
        Iterator<WholeFile.Content> contents = Stream.concat(
                        pdfs(
                                IntStream.range(0, students.size()).boxed().toList(),
                                index -> sheet(problems.get(index), students.get(index)),
                                "Writing the sheets",
                                progress),
                        Stream.of(
                                csv(key.table()),
                                StoredProblems.of(source.kind(), students, problems),
                                csv(key.blankTable())))
                .iterator();
        create(folder);
        WholeFile.writeAll(files, index -> contents.next());
        Repeats.among(problems, "student", index -> students.get(index).id())
                .ifPresent(warning -> notes.accept(
                        warning + " " + (source.own().isPresent() ? Repeats.VARY_MORE : Repeats.OTHER_SECRET)));
        return "Wrote %s and the key to %s. The ids are from the column '%s'."
                .formatted(Counts.of(students.size(), "sheet"), folder, roster.idColumn());
    }

    public static Handout sheet(Problem problem, Student student) {
        return Worksheets.sheet(problem, "For " + student.label());
    }

    /** A table that a spreadsheet and a script both read: it has a byte-order mark only where it needs one. */
    public static WholeFile.Content csv(List<List<String>> rows) {
        return out -> {
            if (Csv.isAscii(rows.stream())) {
                Csv.write(rows.stream(), out);
            } else {
                Csv.writeForSpreadsheet(rows.stream(), out);
            }
        };
    }

    /** A PDF for each item, made only shortly before it is asked for. */
    static <T> Stream<WholeFile.Content> pdfs(
            List<T> items, Function<T, Handout> handout, String activity, Progress progress) {
        return Batches.map(items, item -> Handouts.pdf(handout.apply(item)), activity, progress)
                .map(bytes -> out -> out.write(bytes));
    }

    static void requireFolder(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw BadInputException.at(folder.toString(), 0, "this is a file, not a folder");
        }
    }

    static void create(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw BadInputException.of(folder, e);
        }
    }
}
