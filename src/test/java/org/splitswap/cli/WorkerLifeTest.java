package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.run.engine.worker.BrokenDriver;
import org.splitswap.runtime.device.TestDevices;

/** The real program, as the parent of its worker. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class WorkerLifeTest {
    @TempDir
    Path drivers;

    @TempDir
    Path usersFolder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run stallings                                  | 0 | , so this run is modelled. |
            export double-buffering -o t.svg               | 0 | , so this run is modelled. | t.svg
            compare double-buffering one-set --device gpu  | 1 | .                          |
            """)
    void aCommandSurvivesACrashAndLeavesNoDump(String command, int code, String ending, String written)
            throws Exception {
        Process process = start(BrokenDriver.CRASHES.installIn(drivers), command.split(" "));
        String console = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(console).isEqualTo(code);
        assertThat(console)
                .contains("An OpenCL driver crashed while it was loading" + ending)
                .doesNotContain("SIGSEGV", "Exception");
        assertThat(usersFolder.toFile().list())
                .containsExactlyElementsOf(Stream.ofNullable(written).toList());
    }

    @Test
    void onlyTheWorkerLoadsOpenClAndItEndsWithAParentThatIsKilled() throws Exception {
        Files.writeString(usersFolder.resolve("long.yaml"), "pipeline: {points: 2000000, frames: 100000}");
        Process parent = start(Map.of(), "run", "long.yaml", "--device", TestDevices.OPENCL.option());
        try {
            assertThat(parent.inputReader(UTF_8)
                            .lines()
                            .filter(line -> line.startsWith("Running frames"))
                            .findFirst())
                    .isPresent();
            ProcessHandle worker = workerOf(parent);
            assertThat(libraries(worker)).contains("libOpenCL");
            assertThat(libraries(parent.toHandle())).doesNotContain("libOpenCL", "JOCL");
            parent.toHandle().destroyForcibly();
            awaitEnd(worker);
        } finally {
            parent.destroyForcibly();
        }
    }

    @Test
    void soDoesAWorkerWhoseDriverHangs() throws Exception {
        Process parent = start(BrokenDriver.HANGS.installIn(drivers), "devices");
        try {
            while (parent.children().noneMatch(child -> libraries(child).contains("driver.so"))) {
                assertThat(parent.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
            }
            ProcessHandle worker = workerOf(parent);
            parent.toHandle().destroyForcibly();
            awaitEnd(worker);
        } finally {
            parent.destroyForcibly();
        }
    }

    private static ProcessHandle workerOf(Process parent) {
        return parent.children()
                .filter(child -> libraries(child).contains("libjvm"))
                .findFirst()
                .orElseThrow();
    }

    /** An orphan that nobody collects still counts as alive, but has no memory. */
    private static void awaitEnd(ProcessHandle worker) throws InterruptedException {
        for (int tries = 0; tries < 1500 && !libraries(worker).isEmpty(); tries++) {
            Thread.sleep(20);
        }
        String left = libraries(worker);
        worker.destroyForcibly();
        assertThat(left).isEmpty();
    }

    private static String libraries(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/maps"));
        } catch (IOException ended) {
            return "";
        }
    }

    private Process start(Map<String, String> environment, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(usersFolder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder.start();
    }
}
