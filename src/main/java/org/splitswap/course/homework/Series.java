package org.splitswap.course.homework;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Inputs;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.bank.Bank;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.show.export.Handouts;

/** The problems of a range of seeds, in one document. */
public record Series(ProblemSource source, List<Problem> problems) {
    /** Makes the problems of seeds such as "1-40", with a note on any that have the same answers. */
    public static Series of(
            ProblemSource source, String seeds, Optional<String> secret, Progress progress, Consumer<String> notes) {
        Counts.Bounds range = range(seeds);
        List<Integer> numbers =
                IntStream.rangeClosed(range.first(), range.last()).boxed().toList();
        List<Problem> problems = Batches.map(
                        numbers, seed -> source.forSeed(seed, secret), "Making the problems", progress)
                .toList();
        String cure = source.own().isPresent()
                ? Repeats.VARY_MORE
                : secret.isPresent()
                        ? Repeats.OTHER_SECRET
                        : "With a secret, the problems differ and are equally hard.";
        Repeats.among(problems, "seed", index -> "" + (range.first() + index))
                .ifPresent(warning -> notes.accept(warning + " " + cure));
        return new Series(source, problems);
    }

    public static Counts.Bounds range(String seeds) {
        Counts.Bounds range = Counts.parseRange(seeds, "seeds", 0);
        if (range.last() - range.first() >= Worksheets.MOST_SHEETS) {
            throw new PastLimitException(
                    "%s is past the limit of %s".formatted(seeds, Counts.of(Worksheets.MOST_SHEETS, "sheet")));
        }
        return range;
    }

    public static void requireEnding(Path file) {
        if (!Inputs.hasEnding(file, ".md", ".pdf") && Bank.of(file).isEmpty()) {
            throw BadInputException.at(
                    file.toString(),
                    0,
                    "a worksheet's name must end in .md or .pdf, and a question bank's in .xml (Moodle) or .zip (Canvas)");
        }
    }

    /** Writes sheets or a question bank, by the file's ending. A bank always has its answers. */
    public void write(Path file, boolean withAnswers, Progress progress, Consumer<String> notes) {
        requireEnding(file);
        Bank.of(file)
                .ifPresentOrElse(
                        bank -> write(bank, file, progress, notes),
                        () -> Handouts.write(Worksheets.of(problems, withAnswers), file, progress));
    }

    private <Q> void write(Bank<Q> bank, Path file, Progress progress, Consumer<String> notes) {
        List<Integer> numbers = IntStream.range(0, problems.size()).boxed().toList();
        List<Q> questions = Batches.map(
                        numbers,
                        number -> bank.question(problems.get(number), number),
                        "Making the questions",
                        progress)
                .toList();
        WholeFile.write(file, bank.file(source.title(), questions));
        bank.caveats(problems).forEach(notes);
    }
}
