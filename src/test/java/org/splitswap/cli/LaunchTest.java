package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.show.export.Style;

/** Starts the real program, since a process can start JavaFX only once. */
@Tag("slow")
class LaunchTest {
    @TempDir
    private Path folder;

    @Test
    void aScreenshotIsSavedWithNothingOnTheConsole() throws Exception {
        Path png = folder.resolve("window.png");
        String console = launch(
                List.of("-Dglass.platform=Monocle", "-Dmonocle.platform=Headless", "-Dprism.order=sw"),
                "two-sets",
                "--device",
                "model",
                "--step",
                "20",
                "--screenshot",
                png.toString());

        // From Java 24 on, the JVM itself remarks on JavaFX 21's use of Unsafe.
        assertThat(console.lines().filter(line -> Runtime.version().feature() < 24 || !line.startsWith("WARNING: ")))
                .allMatch(String::isBlank);
        assertThat(ImageIO.read(png.toFile()).getWidth()).isEqualTo(1280);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayAndNoDriverTheOpeningExampleStillRuns() throws Exception {
        String console = launch(List.of());

        assertThat(console)
                .contains("The window cannot open: ", "so this run is modelled", "Timeline: 12 frames")
                .doesNotContain("Exception");
        String picture = console.substring(console.indexOf("Its timeline is in ") + "Its timeline is in ".length())
                .strip();
        assertThat(ImageIO.read(new File(picture)).getWidth()).isEqualTo(Style.USUAL.widthPixels());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export stallings -o o.svg",
                "compare one-set two-sets -o o.png",
                "worksheet pool --seed 1 -o o.pdf",
                "stallings"
            })
    void aMissingTemporaryFolderIsNamed(String line) throws Exception {
        Process process = start(List.of("-Djava.io.tmpdir=gone"), (line + " --device model").split(" "));
        assertThat(console(process))
                .contains("the temporary folder gone does not exist")
                .doesNotContain("fontconfig", "Exception");
        assertThat(process.waitFor()).isEqualTo(Main.FAILURE);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS) // where a process cannot be asked to stop
    void anExportThatIsStoppedLeavesNothing() throws Exception {
        Path slides = Files.createDirectory(folder.resolve("slides"));
        Path first = Files.writeString(slides.resolve("s-001.png"), "old");
        try (WatchService watcher = slides.getFileSystem().newWatchService()) {
            slides.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Process process = start(
                    List.of(), "export", "two-sets", "--device", "model", "--events", "1-200", "-o", "slides/s.png");
            watcher.take();
            process.destroy(); // the JVM treats this as it does Ctrl-C
            assertThat(process.waitFor()).isNotZero();
        }
        assertThat(slides.toFile().list()).containsExactly("s-001.png");
        assertThat(first).hasContent("old");
    }

    @Test
    void aNameAloneSkipsTheParserAndIsRefusedInTheSameWords() throws Exception {
        assertThat(Stream.of("stallings", "lecture.yaml", "run", "devices", "--help", "-x.yaml", "notes"))
                .filteredOn(WindowCommand::needsNoParser)
                .containsExactly("stallings", "lecture.yaml");

        Process process = start(List.of(), "gone.yaml");
        assertThat(console(process)).isEqualTo(Outcome.splitswap("gone.yaml").err());
        assertThat(process.waitFor()).isEqualTo(Main.BAD_INPUT);
    }

    @Test
    void theUsersLocaleChangesNothing() throws Exception {
        String[] arguments = {"run", "failures", "--device", "model"};
        assertThat(launch(List.of("-Duser.language=ar", "-Duser.country=EG"), arguments))
                .isEqualTo(Outcome.splitswap((Object[]) arguments).out());
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_23)
    void aJavaThatDeniesUnsafeIsToldOfTheFlag() throws Exception {
        assertThat(launch(List.of("--sun-misc-unsafe-memory-access=deny"), "stallings", "--device", "model"))
                .contains("The window cannot open", "--sun-misc-unsafe-memory-access=allow");
    }

    private String launch(List<String> options, String... arguments) throws Exception {
        Process process = start(options, arguments);
        String console = console(process);
        assertThat(process.waitFor()).as(console).isZero();
        return console;
    }

    private static String console(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    private Process start(List<String> options, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(Main.class.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        builder.environment()
                .put(
                        "OCL_ICD_VENDORS",
                        Files.createDirectory(folder.resolve("no-drivers")).toString());
        return builder.start();
    }
}
