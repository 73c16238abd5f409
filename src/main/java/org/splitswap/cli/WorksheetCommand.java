package org.splitswap.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Inputs;
import org.splitswap.base.TempFolder;
import org.splitswap.course.homework.ClassFolder;
import org.splitswap.course.homework.Series;
import org.splitswap.course.homework.Worksheets;
import org.splitswap.course.homework.bank.Bank;
import org.splitswap.course.homework.generate.ProblemSource;
import org.splitswap.course.homework.marking.Roster;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.export.Handouts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "worksheet",
        description = "Set homework: problems for paper, a sheet for each student, or a question bank.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class WorksheetCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "KIND", arity = "0..1", description = "pool, fits, pipeline, streams or tasks.")
    private @Nullable String kind;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Which problem. A seed gives the same one on every machine.")
    private @Nullable Long seed;

    @Option(names = "--seeds", paramLabel = "A-B", description = "A sheet for each of these seeds.")
    private @Nullable String seeds;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Set this scenario as the problem or, for several, variants of it.")
    private @Nullable Path from;

    @Option(
            names = "--roster",
            paramLabel = "F.csv",
            description = "A PDF for each student on this list, with key.csv and answers.csv, in the folder OUT.")
    private @Nullable Path roster;

    @Option(names = "--id", paramLabel = "COLUMN", description = "The roster's column of ids, where that is unclear.")
    private @Nullable String idColumn;

    @Option(
            names = "--secret",
            paramLabel = "WORD",
            description = "Gives problems that are equally hard, and that nobody can make without the word.")
    private @Nullable String secret;

    @Option(names = "--answers", description = "Add the worked solutions, and for several sheets one key.")
    private boolean answers;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description =
                    "A .md or .pdf file, a bank for Moodle (.xml) or Canvas (.zip), or a roster's folder. Default: Markdown on standard output.")
    private @Nullable Path output;

    @Option(names = "--device", hidden = true, description = "Ignored: worksheets always use the model.")
    private String device = "model";

    WorksheetCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        DeviceChoice.parse(device);
        if (roster != null) {
            forClass(roster);
        } else {
            forSeeds();
        }
    }

    private void forClass(Path list) {
        if (seed != null || seeds != null || answers) {
            throw new BadInputException(
                    "--roster makes each student's problem and the key, so leave out --seed, --seeds and --answers");
        }
        if (secret == null || output == null) {
            throw new BadInputException(
                    "--roster needs --secret WORD, which decides each student's problem, and -o FOLDER");
        }
        if (Inputs.hasEnding(output, ".pdf", ".md", ".xml", ".zip", ".csv")) {
            throw BadInputException.at(
                    output.toString(), 0, "--roster writes a file for each student, so -o must name a folder");
        }
        TempFolder.require();
        Roster students = Roster.read(list, Optional.ofNullable(idColumn), terminal::note);
        Optional<Opened> opened = own();
        InputFiles inputs = opened.map(Opened::inputs).orElse(InputFiles.NONE);
        terminal.note(new ClassFolder(output)
                .write(source(opened), students, secret, inputs, terminal.progress(), terminal::note));
    }

    private Optional<Opened> own() {
        return Optional.ofNullable(from).map(path -> new SourceOption().open(path, terminal));
    }

    private void forSeeds() {
        if (idColumn != null) {
            throw new BadInputException("--id names a column of --roster, which is not given");
        }
        Optional<Path> file = Optional.ofNullable(output);
        file.ifPresent(Series::requireEnding);
        if (output != null && !Inputs.hasEnding(output, ".md")) {
            TempFolder.require();
        }
        Optional<Opened> opened = own();
        opened.ifPresent(own -> file.ifPresent(own.inputs()::requireApart));
        Series series = series(source(opened));
        file.ifPresentOrElse(
                path -> series.write(path, answers, terminal.progress(), terminal::note),
                () -> Handouts.markdown(Worksheets.of(series.problems(), answers))
                        .lines()
                        .forEach(terminal.out()::println));
        if (series.problems().size() > 1 && !answers && file.flatMap(Bank::of).isEmpty()) {
            terminal.note("These are the sheets alone. The same command with --answers adds their key.");
        }
    }

    private ProblemSource source(Optional<Opened> opened) {
        Optional<ProblemKind> wanted = Optional.ofNullable(kind).map(ProblemKind::parse);
        Runner runner = new Runner(terminal.devices());
        if (opened.isEmpty()) {
            return ProblemSource.of(
                    wanted.orElseThrow(() -> new BadInputException(
                            "say which kind of worksheet: pool, fits, pipeline, streams or tasks")),
                    runner);
        }
        Scenario scenario = opened.get().source().scenario();
        scenario.notes().forEach(terminal::note);
        return ProblemSource.of(scenario, wanted, runner);
    }

    private Series series(ProblemSource source) {
        if (seeds != null && seed == null) {
            return Series.of(source, seeds, Optional.ofNullable(secret), terminal.progress(), terminal::note);
        }
        if (from != null && seeds == null) {
            if (seed != null || secret != null) {
                terminal.note("This is the problem as it is written. For variants, give --seeds A-B or --roster.");
            }
            return new Series(source, List.of(source.asWritten()));
        }
        if (seed == null || seeds != null) {
            throw new BadInputException("give one of --seed N, --seeds A-B, --roster FILE and --from FILE");
        }
        return new Series(source, List.of(source.forSeed(seed, Optional.ofNullable(secret))));
    }
}
