package org.splitswap.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Inputs;
import org.splitswap.base.Keywords;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.TempFolder;
import org.splitswap.course.homework.ProblemKind;
import org.splitswap.course.homework.Worksheets;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.export.Handouts;
import org.splitswap.show.figure.paper.Handout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "worksheet", description = "Make an exercise for paper, as Markdown or PDF.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class WorksheetCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "KIND", arity = "0..1", description = "pool, pipeline or tasks.")
    private @Nullable String kind;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Which problem. A seed gives the same one on every machine.")
    private @Nullable Long seed;

    @Option(names = "--seeds", paramLabel = "A-B", description = "A sheet for each of these seeds.")
    private @Nullable String seeds;

    @Option(names = "--from", paramLabel = "FILE", description = "Set this scenario as the problem.")
    private @Nullable Path from;

    @Option(names = "--answers", description = "Add the worked solutions, and for several sheets one key.")
    private boolean answers;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "A .md or .pdf file. Default: Markdown on standard output.")
    private @Nullable Path output;

    @Option(names = "--device", hidden = true, description = "Ignored: worksheets always use the model.")
    private String device = "model";

    WorksheetCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        DeviceChoice.parse(device);
        Optional<Path> file = Optional.ofNullable(output);
        file.ifPresent(Handouts::requireEnding);
        if (output != null && Inputs.hasEnding(output, ".pdf")) {
            TempFolder.require();
        }
        Optional<ProblemKind> wanted =
                Optional.ofNullable(kind).map(word -> Keywords.parse(word, "kind of worksheet", ProblemKind.class));
        List<Worksheets.Problem> problems = from != null
                ? List.of(own(from, wanted))
                : generated(wanted.orElseThrow(
                        () -> new BadInputException("say which kind of worksheet: pool, pipeline or tasks")));
        Handout handout = Worksheets.of(problems, answers);
        file.ifPresentOrElse(
                path -> Handouts.write(handout, path),
                () -> Handouts.markdown(handout).lines().forEach(terminal.out()::println));
        if (problems.size() > 1 && !answers) {
            terminal.note("These are the sheets alone. The same command with --answers adds their key.");
        }
    }

    private Worksheets.Problem own(Path file, Optional<ProblemKind> wanted) {
        if (seeds != null) {
            throw new BadInputException(
                    "--from sets one problem as it is written, so it has no variants; leave out --seeds or --from");
        }
        Opened opened = new SourceOption().open(file, terminal);
        Optional.ofNullable(output).ifPresent(opened.inputs()::requireApart);
        Scenario scenario = opened.source().scenario();
        ProblemKind actual = ProblemKind.of(scenario);
        if (wanted.orElse(actual) != actual) {
            throw BadInputException.at(
                    file.toString(), 0, "this scenario makes a '%s' worksheet".formatted(Keywords.of(actual)));
        }
        return new Worksheets.Problem(terminal.obtain(new RunSource.ToRun(scenario), DeviceChoice.MODEL)
                .run());
    }

    private List<Worksheets.Problem> generated(ProblemKind wanted) {
        if ((seed == null) == (seeds == null)) {
            throw new BadInputException("give one of --seed N, --seeds A-B and --from FILE");
        }
        Runner runner = new Runner(terminal.devices());
        return (seeds == null ? LongStream.of(requireNonNull(seed)) : range(seeds))
                .mapToObj(each -> new Worksheets.Problem(wanted.problem(each, runner)))
                .toList();
    }

    private static LongStream range(String text) {
        Counts.Bounds range = Counts.parseRange(text, "seeds", 0);
        if (range.last() - range.first() >= Worksheets.MOST_SHEETS) {
            throw new PastLimitException(
                    "%s is past the limit of %s".formatted(text, Counts.of(Worksheets.MOST_SHEETS, "sheet")));
        }
        return LongStream.rangeClosed(range.first(), range.last());
    }
}
