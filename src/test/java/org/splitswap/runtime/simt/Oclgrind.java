package org.splitswap.runtime.simt;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.splitswap.runtime.lang.KernelLaunch;

/** Runs a launch in the simulator Oclgrind, in a process of its own. */
public final class Oclgrind {
    private Oclgrind() {}

    /** Without Oclgrind a test is skipped, or fails where {@code SPLITSWAP_REQUIRE_OPENCL} is set. */
    public static void require() {
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> new File(folder, "oclgrind-kernel").canExecute());
        assumeTrue(installed || System.getenv("SPLITSWAP_REQUIRE_OPENCL") != null, "Oclgrind is not installed");
    }

    /** Writes the launch into the folder, as the file that {@link #run} takes. */
    public static Path describe(Launch launch, Path folder) throws IOException {
        Path source = Files.writeString(
                folder.resolve(launch.kernel() + ".cl"), launch.source().text());
        KernelLaunch.Range range = launch.range();
        StringBuilder text = new StringBuilder("%s\n%s\n%s %s 1\n%s %s 1\n"
                .formatted(source, launch.kernel(), range.globalX(), range.globalY(), range.localX(), range.localY()));
        for (LaunchArgument argument : launch.arguments()) {
            if (argument instanceof LaunchArgument.Local local) {
                text.append("<size=")
                        .append(local.count() * local.type().bytes())
                        .append('>');
            } else {
                byte[] bytes = (argument instanceof LaunchArgument.Buffer buffer
                                ? buffer.cells()
                                : ((LaunchArgument.Value) argument).cell())
                        .toArray();
                text.append("<size=").append(bytes.length).append(" uchar>");
                for (byte each : bytes) {
                    text.append(' ').append(Byte.toUnsignedInt(each));
                }
            }
            text.append('\n');
        }
        return Files.writeString(folder.resolve(launch.kernel() + ".sim"), text);
    }

    /** Returns all that it logs. */
    public static String run(Path description, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("oclgrind-kernel", "--data-races"));
        command.addAll(List.of(options));
        command.add(description.toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("Oclgrind failed: " + log);
        }
        return log;
    }
}
