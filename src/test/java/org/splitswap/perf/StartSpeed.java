package org.splitswap.perf;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.splitswap.base.Times;
import org.splitswap.ui.Home;
import org.splitswap.ui.Settings;

/** From launch to the first picture, beside a bare JavaFX window. {@code docs/performance.md} has the command. */
public final class StartSpeed {
    private static final Path JAR = Path.of("target", "splitswap.jar");
    private static final Path IMAGE = Path.of("target", "image", "runtime");

    /** A launch, and the label whose painting ends it. */
    private record Launch(String name, boolean welcomed, String selector, String text, List<String> arguments) {}

    private static final Launch BARE = new Launch("a bare window", false, ".label", "", List.of(FirstPicture.BARE));
    private static final List<Launch> LAUNCHES = List.of(
            BARE,
            new Launch("the start page", false, ".product-name", "", List.of()),
            new Launch("a pool", true, "#sentence", "", List.of("stallings")),
            new Launch("the usual example", true, "#sentence", "", List.of()),
            new Launch("the same, measured", true, "#badge", "measured", List.of()));

    /** A Java, and what it needs on its class path. */
    private record Build(String name, Path javaHome, Optional<Path> jar) {}

    private record Row(Build build, Launch launch) {}

    /** The CPU time includes the worker's. */
    private record Sample(long nanos, long cpuNanos) {}

    private StartSpeed() {}

    /** The argument is the number of rounds. One more comes first, to fill the caches of the disk and the driver. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 7;
        Build jar = new Build("jar", Path.of(System.getProperty("java.home")), Optional.of(JAR));
        List<Build> builds =
                Files.isDirectory(IMAGE) ? List.of(jar, new Build("image", IMAGE, Optional.empty())) : List.of(jar);
        Map<Row, List<Sample>> samples = new LinkedHashMap<>();
        builds.forEach(build -> LAUNCHES.forEach(launch -> samples.put(new Row(build, launch), new ArrayList<>())));
        for (int round = 0; round <= rounds; round++) {
            for (Map.Entry<Row, List<Sample>> row : samples.entrySet()) {
                Sample sample = time(row.getKey());
                if (round > 0) {
                    row.getValue().add(sample);
                }
            }
        }
        samples.forEach((row, own) -> {
            double nanos = median(own, Sample::nanos);
            System.out.printf(
                    Locale.ROOT,
                    "%-6s %-19s %5.2f s, %5.2f s of CPU; %.2f times its own bare window, %.2f times the jar's%n",
                    row.build().name(),
                    row.launch().name(),
                    nanos / Times.SECOND,
                    median(own, Sample::cpuNanos) / Times.SECOND,
                    nanos / median(samples.get(new Row(row.build(), BARE)), Sample::nanos),
                    nanos / median(samples.get(new Row(jar, BARE)), Sample::nanos));
        });
    }

    private static Sample time(Row row) throws IOException, InterruptedException {
        Path home = Files.createTempDirectory(Path.of("target"), "home");
        if (row.launch().welcomed()) {
            new Home(Optional.of(home), System.err::println).settings().update(Settings::afterWelcome);
        }
        List<String> command = new ArrayList<>(List.of(
                row.build().javaHome().resolve("bin").resolve("java").toString(),
                "-cp",
                row.build().jar().map(jar -> jar + File.pathSeparator).orElse("") + Path.of("target", "test-classes"),
                FirstPicture.class.getName(),
                row.launch().selector(),
                row.launch().text()));
        command.addAll(row.launch().arguments());
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("SPLITSWAP_HOME", home.toString());

        long start = System.nanoTime();
        Process process = builder.start();
        process.onExit().completeOnTimeout(process, 2, TimeUnit.MINUTES).thenRun(process::destroy);
        if (!"painted".equals(process.inputReader().readLine())) {
            throw new IllegalStateException("Nothing was painted by " + String.join(" ", command)
                    + "; this needs a display and an OpenCL device");
        }
        long nanos = System.nanoTime() - start;
        long cpuNanos = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .flatMap(each -> each.info().totalCpuDuration().stream())
                .mapToLong(Duration::toNanos)
                .sum();
        process.destroy();
        process.waitFor();
        return new Sample(nanos, cpuNanos);
    }

    private static double median(List<Sample> samples, ToLongFunction<Sample> figure) {
        return samples.stream().mapToLong(figure).sorted().toArray()[samples.size() / 2];
    }
}
