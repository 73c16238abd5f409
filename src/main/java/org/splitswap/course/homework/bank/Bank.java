package org.splitswap.course.homework.bank;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Inputs;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.problem.Problem;

/** A format of question bank. Each problem is made into a question by itself, so that many can be made at once. */
public interface Bank<Q> {
    /** {@code number} counts the problems of one bank. */
    Q question(Problem problem, int number);

    WholeFile.Content file(String title, List<Q> questions);

    /** What the platform cannot do as the problems ask. */
    default List<String> caveats(List<Problem> problems) {
        return List.of();
    }

    /** The format that a file's name calls for, if it is a bank's. */
    static Optional<Bank<?>> of(Path file) {
        if (Inputs.hasEnding(file, ".xml")) {
            return Optional.of(new MoodleXml());
        }
        return Inputs.hasEnding(file, ".zip") ? Optional.of(new CanvasQti()) : Optional.empty();
    }
}
