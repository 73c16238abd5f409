package org.splitswap.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.RunFiles;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run a scenario without a window, and print every event and a summary.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class RunCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = SourceOption.FILE)
    private Path file;

    @Option(names = "--json", description = "Print the report instead.")
    private boolean json;

    @Option(
            names = "--save",
            paramLabel = "OUT.splitswap",
            description = "Also save the run, to step through it anywhere.")
    private @Nullable Path save;

    @Mixin
    private final SourceOption source = new SourceOption();

    @Mixin
    private final StepIntoOption stepInto = new StepIntoOption();

    @Mixin
    private final DeviceOption device = new DeviceOption();

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Optional<Path> target = Optional.ofNullable(save);
        target.ifPresent(RunFiles::requireEnding);
        Opened opened = source.open(file, terminal);
        target.ifPresent(opened.inputs()::requireApart);
        SavedRun saved = stepInto.apply(terminal.obtain(opened.source(), device.choice()), terminal);
        target.ifPresent(path -> RunFiles.write(saved, path));
        Run run = saved.run();
        if (json) {
            Report.write(run, terminal.out());
            return;
        }
        Narrator narrator = new Narrator(run);
        int step = 0;
        for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
            if (replayed.entry().step() != step) {
                step = replayed.entry().step();
                String time = run.timeline().isEmpty()
                        ? ""
                        : " at " + Times.format(replayed.entry().timeNanos());
                terminal.print("Step " + step + time + ": " + narrator.heading(step));
            }
            terminal.print("  " + narrator.sentence(replayed));
        }
        terminal.print("");
        Summary.lines(run).forEach(terminal::print);
    }
}
