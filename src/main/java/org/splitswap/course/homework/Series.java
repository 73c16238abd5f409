package org.splitswap.course.homework;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Inputs;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.problem.Problem;
import org.splitswap.show.export.Handouts;

/** The problems of a range of seeds, in one document. */
public record Series(ProblemSource source, List<Problem> problems) {
    /** Makes the problems of seeds such as "1-40", with a note on any that have the same answers. */
    public static Series of(
            ProblemSource source, String seeds, Optional<String> secret, Progress progress, Consumer<String> notes) {
        Counts.Bounds range = range(seeds);
        int count = range.last() - range.first() + 1;
        List<Problem> problems = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            progress.report("Making the problems", (double) index / count);
            problems.add(source.forSeed(range.first() + index, secret));
        }
        String cure = source.own().isPresent()
                ? Repeats.VARY_MORE
                : secret.isPresent()
                        ? Repeats.OTHER_SECRET
                        : "With a secret, the problems differ and are equally hard.";
        Repeats.among(problems, "seed", index -> "" + (range.first() + index))
                .ifPresent(warning -> notes.accept(warning + " " + cure));
        return new Series(source, List.copyOf(problems));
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
        if (!Inputs.hasEnding(file, ".md", ".pdf")) {
            throw BadInputException.at(file.toString(), 0, "a worksheet's name must end in .md or .pdf");
        }
    }

    public void write(Path file, boolean withAnswers) {
        requireEnding(file);
        Handouts.write(Worksheets.of(problems, withAnswers), file);
    }
}
