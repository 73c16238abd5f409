package org.splitswap.run.engine.worker;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the worker process is started: by this process's own Java, on its class path and with as much heap. */
final class WorkerCommand {
    /** Where a JVM finds more options. The parent's, such as a debugger's port, are not for the worker. */
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final String SHELL = "/bin/sh";

    private WorkerCommand() {}

    static ProcessBuilder of(Path socket, Map<String, String> environment) {
        Module module = WorkerMain.class.getModule(); // which has a name in the app image
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + Runtime.getRuntime().maxMemory(),
                // A crash or a kill leaves no report, no core dump and no file of counters.
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:-UsePerfData",
                "--enable-native-access=" + (module.isNamed() ? module.getName() : "ALL-UNNAMED"),
                "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                "-Djava.library.path=" + System.getProperty("java.library.path"));
        builder.command()
                .addAll(
                        module.isNamed()
                                ? List.of("--module", module.getName() + "/" + WorkerMain.class.getName())
                                : List.of("-cp", System.getProperty("java.class.path"), WorkerMain.class.getName()));
        builder.command().add(socket.toString());
        builder.environment().keySet().removeAll(OPTION_VARIABLES);
        builder.environment()
                .put("POCL_SIGFPE_HANDLER", "0"); // PoCL would replace the JVM's handler, after which 7 / 0 gives 7
        builder.environment().putAll(environment);
        // What a driver or a simulator has to say still reaches the console, but never a report.
        return builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /**
     * A shell that kills a worker once this process is gone, where there is a shell. A worker halts by itself then, but cannot
     * while a driver that hangs in loading holds the loader's lock.
     */
    static Optional<ProcessBuilder> watchdogFor(Process worker) {
        if (!Files.isExecutable(Path.of(SHELL))) {
            return Optional.empty();
        }
        // Nothing is ever written to it, so reading ends only when its parent does.
        return Optional.of(new ProcessBuilder(SHELL, "-c", "read nothing; kill -9 " + worker.pid())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD));
    }
}
