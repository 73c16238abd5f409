package org.splitswap.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.InputFiles;
import org.splitswap.base.TempFolder;
import org.splitswap.base.WholeFile;
import org.splitswap.course.homework.ClassFolder;
import org.splitswap.course.homework.Feedback;
import org.splitswap.course.homework.marking.Gradebook;
import org.splitswap.run.engine.Runner;
import org.splitswap.show.export.data.Csv;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mark", description = "Mark a class's answers by a key, and print id,score,outOf.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class MarkCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "KEY", description = "The key.csv that 'worksheet --roster' wrote.")
    private Path key;

    @Parameters(
            index = "1",
            paramLabel = "ANSWERS",
            description = "A table with the students' ids, and a column for each answer.")
    private Path answers;

    @Option(names = "--id", paramLabel = "COLUMN", description = "The answers' column of ids, where that is unclear.")
    private @Nullable String idColumn;

    @Option(
            names = "--feedback",
            paramLabel = "FOLDER",
            description = "Also write a PDF for each student, with the working.")
    private @Nullable Path feedback;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.csv",
            description = "Write the marks here. Default: standard output.")
    private @Nullable Path output;

    MarkCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (output != null) {
            new InputFiles(List.of(key, answers)).requireApart(output);
        }
        if (feedback != null) {
            TempFolder.require();
        }
        Gradebook gradebook = Gradebook.mark(key, answers, Optional.ofNullable(idColumn), terminal::note);
        if (output != null) {
            WholeFile.write(output, ClassFolder.csv(gradebook.table()));
        } else {
            Csv.write(gradebook.table().stream(), terminal.out());
        }
        if (feedback != null) {
            terminal.note(Feedback.write(
                    gradebook, key, feedback, new Runner(terminal.devices()), terminal.progress(), terminal::note));
        }
        return 0;
    }
}
