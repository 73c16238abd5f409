package org.splitswap.cli;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.ToIntFunction;
import org.splitswap.base.BadInputException;
import org.splitswap.base.TempFolder;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Failures;
import org.splitswap.run.engine.worker.Worker;
import picocli.CommandLine;

/** The way in, for the jar and for {@code mvn javafx:run}. */
public final class Main {
    static final int BAD_INPUT = 2;
    static final int FAILURE = 1;
    static final int NOT_PASSED = 3;

    private Main() {}

    public static void main(String[] arguments) {
        // Java2D draws exports and measures text. It must never ask for a display of its own.
        System.setProperty("java.awt.headless", "true");
        // All the words are English, so numbers, letter case and the toolkit's own buttons keep to one form too.
        Locale.setDefault(Locale.ROOT);
        PrintWriter out = StandardStream.OUT.open();
        PrintWriter err = StandardStream.ERR.open();
        if (WindowCommand.needsNoParser(arguments)) {
            System.exit(guarded(
                    new Terminal(Worker.devices(), out, err),
                    terminal -> new WindowCommand(terminal).openAtOnce(arguments)));
        }
        System.exit(execute(Worker.devices(), out, err, arguments));
    }

    /** Runs a command line, and returns its exit code. */
    static int execute(Devices devices, PrintWriter out, PrintWriter err, String... arguments) {
        return guarded(
                new Terminal(devices, out, err), terminal -> commands(terminal).execute(arguments));
    }

    private static CommandLine commands(Terminal terminal) {
        return new CommandLine(new WindowCommand(terminal))
                .addSubcommand(new RunCommand(terminal))
                .addSubcommand(new ExportCommand(terminal))
                .addSubcommand(new CompareCommand(terminal))
                .addSubcommand(new ClusterCommand(terminal))
                .addSubcommand(new DevicesCommand(terminal))
                .addSubcommand(new BenchCommand(terminal))
                .addSubcommand(new LessonsCommand(terminal))
                .addSubcommand(new CheckCommand(terminal))
                .addSubcommand(new WorksheetCommand(terminal))
                .addSubcommand(new MarkCommand(terminal))
                .setExpandAtFiles(false)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((problem, given) -> {
                    terminal.note(String.valueOf(problem.getMessage()));
                    terminal.note(
                            "Try '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((problem, command, parsed) -> explain(problem, terminal));
    }

    private static int guarded(Terminal terminal, ToIntFunction<Terminal> command) {
        int code;
        try {
            code = command.applyAsInt(terminal);
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            code = explain(e, terminal);
        }
        if (terminal.out().checkError()) { // which flushes it
            terminal.note(
                    "Standard output could not be written, so the results are incomplete. The disk may be full, or the pipe closed.");
            return FAILURE;
        }
        return code;
    }

    private static int explain(Throwable problem, Terminal terminal) {
        if (problem instanceof CancellationException) {
            return FAILURE; // Ctrl-C, which needs no words
        }
        terminal.note(
                problem instanceof TempFolder.UnusableException
                        ? String.valueOf(problem.getMessage())
                        : Failures.explain(problem));
        return problem instanceof BadInputException ? BAD_INPUT : FAILURE;
    }
}
