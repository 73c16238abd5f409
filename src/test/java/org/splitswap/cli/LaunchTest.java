package org.splitswap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.show.export.Style;

/** Starts the real program, since a process can start JavaFX only once. */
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

    private String launch(List<String> options, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(Main.class.getName());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        builder.environment()
                .put(
                        "OCL_ICD_VENDORS",
                        Files.createDirectory(folder.resolve("no-drivers")).toString());
        Process process = builder.start();
        String console = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(console).isZero();
        return console;
    }
}
