package org.splitswap.course.homework;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.marking.Gradebook;
import org.splitswap.course.homework.marking.Student;
import org.splitswap.course.homework.marking.Value;
import org.splitswap.course.homework.problem.Answer;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.run.engine.Runner;
import org.splitswap.show.figure.paper.Handout;

/** What each student gets back: their answers beside the right ones, why those are right, and the working. */
public final class Feedback {
    private static final int LONGEST_ANSWER = 40;

    private final Gradebook gradebook;
    private final Optional<StoredProblems> stored;
    private final Runner runner;

    /** The students whose problems do not give what the key has. */
    private final Set<String> mismatched = new ConcurrentSkipListSet<>();

    private Feedback(Gradebook gradebook, Optional<StoredProblems> stored, Runner runner) {
        this.gradebook = gradebook;
        this.stored = stored;
        this.runner = runner;
    }

    /** Writes a PDF for each student who has handed something in, and says what it wrote. */
    public static String write(
            Gradebook gradebook, Path key, Path folder, Runner runner, Progress progress, Consumer<String> notes) {
        ClassFolder.requireFolder(folder);
        Path problems = StoredProblems.beside(key);
        Feedback feedback = new Feedback(
                gradebook, Optional.of(problems).filter(Files::exists).map(StoredProblems::read), runner);
        List<Gradebook.Result> results =
                gradebook.results().stream().filter(Gradebook.Result::handedIn).toList();
        List<Path> files = results.stream()
                .map(result -> folder.resolve(new Student(result.id(), "").fileName() + "-feedback.pdf"))
                .toList();
        Iterator<WholeFile.Content> contents = ClassFolder.pdfs(
                        results, feedback::handout, "Writing the feedback", progress)
                .iterator();
        ClassFolder.create(folder);
        WholeFile.writeAll(files, index -> contents.next());
        if (feedback.stored.isEmpty()) {
            notes.accept("There is no %s beside the key, so the feedback has the right answers but no working."
                    .formatted(problems.getFileName()));
        } else if (!feedback.mismatched.isEmpty()) {
            notes.accept("%s does not give the key's answers for %s, so their feedback has no working."
                    .formatted(problems, Phrases.some(List.copyOf(feedback.mismatched))));
        }
        return "Wrote feedback for %s to %s.".formatted(Counts.of(files.size(), "student"), folder);
    }

    private Handout handout(Gradebook.Result result) {
        Optional<StoredProblems.Entry> entry = stored.flatMap(all -> all.find(result.id()));
        Optional<Problem> problem =
                entry.map(own -> stored.orElseThrow().solve(own, runner)).filter(own -> givesTheKey(own, result));
        if (problem.isEmpty()) {
            mismatched.add(result.id());
        }
        Student student = entry.map(StoredProblems.Entry::student).orElse(new Student(result.id(), ""));
        String title = "Feedback" + problem.map(own -> ": " + own.title()).orElse("");
        List<Handout.Item> items = new ArrayList<>(List.of(
                new Handout.Title(title),
                new Handout.Heading("%s: %s of %s"
                        .formatted(
                                student.label(),
                                result.score(),
                                Counts.of(gradebook.key().outOf(), "mark"))),
                Handout.Table.of(
                        List.of("Answer", "Yours", "Right", "Marks", "Why"),
                        result.marks().stream(),
                        mark -> List.of(
                                mark.column().name(),
                                shown(mark.given()),
                                mark.right(),
                                mark.score() + " of " + mark.column().marks(),
                                why(mark, problem)))));
        problem.ifPresent(own -> {
            items.add(new Handout.Heading("The problem"));
            items.addAll(own.statement());
            items.add(new Handout.Heading("The working"));
            items.addAll(own.working());
        });
        return new Handout(title, items);
    }

    private static String shown(String given) {
        return given.isEmpty()
                ? "–"
                : given.codePoints()
                        .limit(LONGEST_ANSWER)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
    }

    private static String why(Gradebook.Mark mark, Optional<Problem> problem) {
        String working =
                problem.flatMap(own -> answer(own, mark)).map(Answer::why).orElse("");
        return switch (mark.verdict()) {
            case RIGHT -> "Right.";
            case WRONG, BLANK -> working;
            case UNREADABLE -> ("Your answer could not be read. " + working).strip();
            case NO_UNIT -> "Your answer lacks its unit. A bare number is bytes.";
        };
    }

    /** A key may have been edited, or belong to other homework. */
    private static boolean givesTheKey(Problem problem, Gradebook.Result result) {
        return result.marks().stream()
                .allMatch(mark -> answer(problem, mark)
                        .filter(answer ->
                                Value.of(mark.right()).orElseThrow().judge(answer.text()) == Value.Verdict.RIGHT)
                        .isPresent());
    }

    private static Optional<Answer> answer(Problem problem, Gradebook.Mark mark) {
        return problem.answers().stream()
                .filter(answer -> Answer.plain(answer.name())
                        .equals(Answer.plain(mark.column().name())))
                .findFirst();
    }
}
