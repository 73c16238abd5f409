package org.splitswap.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files that a run reads, which nothing that is made from the run may replace. */
public record InputFiles(List<Path> files) {
    public static final InputFiles NONE = new InputFiles(List.of());

    public InputFiles {
        files = files.stream().distinct().toList();
    }

    public static InputFiles of(Path file) {
        return new InputFiles(List.of(file));
    }

    public InputFiles and(InputFiles others) {
        return new InputFiles(
                Stream.concat(files.stream(), others.files.stream()).toList());
    }

    /** Refuses an output that is one of these files, by whatever link or spelling. */
    public void requireApart(Path output) {
        for (Path input : files) {
            if (isSame(output, input)) {
                throw BadInputException.at(
                        output.toString(),
                        0,
                        "writing this would overwrite an input%s; choose another name"
                                .formatted(input.equals(output) ? "" : ", " + input));
            }
        }
    }

    /** Whether two names lead to one file that exists. */
    public static boolean isSame(Path one, Path other) {
        try {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        } catch (IOException e) {
            throw BadInputException.of(one, e);
        }
    }
}
