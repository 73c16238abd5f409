package org.splitswap.cli;

import java.lang.module.ModuleDescriptor;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.TempFolder;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.show.export.Pictures;
import org.splitswap.show.export.Style;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Poster;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.shell.Desktop;
import org.splitswap.ui.shell.Opening;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

@Command(
        name = "splitswap",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = WindowCommand.Version.class,
        description = "Step through a GPU pipeline's buddy pool and buffer swaps. With no command, open the window.")
final class WindowCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", arity = "0..1", description = SourceOption.FILE)
    private Path file = Path.of(Examples.OPENING);

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--screenshot", paramLabel = "OUT.png", description = "Save the whole window, and exit.")
    private @Nullable Path screenshot;

    @Mixin
    private final CursorOption cursor = new CursorOption();

    @Mixin
    private final SourceOption source = new SourceOption();

    @Mixin
    private final DeviceOption device = new DeviceOption();

    private boolean named;

    WindowCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return open(Desktop::start);
    }

    /** The usual starts, with no arguments or only a file's name, have no need to wait for the parser of options. */
    static boolean needsNoParser(String... arguments) {
        return arguments.length == 0
                || (arguments.length == 1
                        && !arguments[0].startsWith("-")
                        && (arguments[0].contains(".") || Examples.names().contains(arguments[0])));
    }

    /** Does what {@link #call} would, for arguments that need no parser. */
    int openAtOnce(String... arguments) {
        CompletableFuture<Optional<String>> toolkit = Desktop.startAside();
        try {
            if (arguments.length > 0) {
                file = Path.of(arguments[0]);
                named = true;
            }
            return open(toolkit::join);
        } catch (InvalidPathException e) {
            throw BadInputException.at(arguments[0], 0, "that is not a name that a file can have here");
        } finally {
            toolkit.join(); // ending the process under a toolkit that is starting can crash it
        }
    }

    /** {@code toolkit} says what is missing, if the window cannot open. */
    private int open(Supplier<Optional<String>> toolkit) {
        TempFolder.require();
        DeviceChoice choice = device.choice();
        if (screenshot != null
                && !screenshot.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw BadInputException.at(screenshot.toString(), 0, "a screenshot's name must end in .png");
        }
        Optional<Opened> opened = asksForNothing() ? Optional.empty() : Optional.of(source.open(file, terminal));
        opened.ifPresent(asked -> Optional.ofNullable(screenshot).ifPresent(asked.inputs()::requireApart));
        Opening opening = new Opening(
                opened.map(Opened::source),
                file,
                terminal.devices(),
                choice,
                cursor.isGiven() ? Optional.of(cursor.orElse(run -> Trace.START)) : Optional.empty(),
                cursor.isByEvent(),
                Optional.ofNullable(screenshot),
                terminal::note);
        Optional<String> missing = Desktop.show(opening, toolkit);
        if (missing.isEmpty()) {
            return 0;
        }
        terminal.note("The window cannot open: " + missing.get());
        if (screenshot != null) {
            return Main.FAILURE;
        }
        withoutWindow(opening);
        return 0;
    }

    /** A choice of device goes with whatever is opened. */
    private boolean asksForNothing() {
        if (spec == null) {
            return !named; // nothing was parsed
        }
        CommandLine.ParseResult typed = spec.commandLine().getParseResult();
        return typed.matchedPositionals().isEmpty()
                && typed.matchedOptions().stream()
                        .allMatch(option -> option.longestName().equals("--device"));
    }

    /** Does as much of the main job as needs no window. */
    private void withoutWindow(Opening opening) {
        Run run = terminal.obtain(opening.runSource(), opening.device()).run();
        Summary.lines(run).forEach(terminal::print);
        View view = View.usualFor(run);
        Path picture = TempFolder.path().resolve("splitswap-" + Keywords.of(view) + "-" + UUID.randomUUID() + ".png");
        Viewpoint viewpoint = new Viewpoint(run, run.trace().last(), Target.none(), Palette.LIGHT);
        Pictures.write(new Poster(view, viewpoint, Optional.empty()), Style.USUAL, picture);
        terminal.print("Its " + Keywords.of(view) + " is in " + picture);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            // The jar states its version in its manifest, and the app image in its module.
            Optional<String> version = Optional.ofNullable(
                            Main.class.getPackage().getImplementationVersion())
                    .or(() -> Optional.ofNullable(Main.class.getModule().getDescriptor())
                            .flatMap(ModuleDescriptor::rawVersion));
            return new String[] {"SplitSwap " + version.orElse("(unpackaged)")};
        }
    }
}
