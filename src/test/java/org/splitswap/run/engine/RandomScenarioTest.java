package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.order.RandomLoops;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.pipeline.BundledLoops;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.figure.paper.Poster;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/** Any mix of keys must run and open again once saved, and every event of it must have words and a picture. */
class RandomScenarioTest {
    @Property(seed = "8", tries = 60)
    @net.jqwik.api.Tag("slow")
    void anyScenarioCanBeRunNarratedReportedAndDrawn(@ForAll long seed) {
        Random random = new Random(seed);
        check(scenario(random), random);
    }

    @Property(seed = "14", tries = 150)
    @net.jqwik.api.Tag("slow")
    void soCanAnyPipelineWithAProgramChunksOrADisplay(@ForAll long seed) {
        Random random = new Random(seed);
        check(streams(random), random);
    }

    private static void check(String yaml, Random random) {
        try {
            Run run = Runs.modelled(yaml);
            assertReopens(run);
            assertShown(run, yaml, random);
        } catch (IOException | RuntimeException e) {
            throw new AssertionError(e + " in\n" + yaml, e);
        }
    }

    private static void assertReopens(Run run) throws IOException {
        Path file = Files.createTempFile("random", RunFiles.ENDING);
        try {
            RunFiles.write(SavedRun.fresh(run), file);
            Run opened = RunFiles.read(file, Progress.NONE).run();

            assertThat(List.of(opened.ring(), opened.loop(), opened.end().ring(), Runs.entries(opened)))
                    .isEqualTo(List.of(run.ring(), run.loop(), run.end().ring(), Runs.entries(run)));
        } finally {
            Files.delete(file);
        }
    }

    private static void assertShown(Run run, String yaml, Random random) {
        StringWriter report = new StringWriter();
        Report.write(run, new PrintWriter(report));

        assertThat(report.toString()).as(yaml).doesNotContain("null", "NaN");
        assertThat(Summary.lines(run)).hasSizeGreaterThan(2);
        assertThat(Comparison.of(List.of(run, run), "", Palette.DARK).figure().shapes())
                .isNotEmpty();
        IntStream.rangeClosed(0, run.steps())
                .forEach(step -> assertThat(new Narrator(run).stepSummary(step))
                        .as(yaml)
                        .endsWith(".")
                        .doesNotContain("null", " ,", " ."));
        for (int i = 0; i < 6; i++) {
            Viewpoint viewpoint =
                    new Viewpoint(run, random.nextDouble() * run.trace().size() - 1, Target.none(), Palette.LIGHT);
            assertThat(new Narrator(run).heading(run.trace().stepAt(viewpoint.cursor())))
                    .isNotBlank();
            for (View view :
                    Stream.of(View.values()).filter(view -> view.suits(run)).toList()) {
                assertThat(new Poster(view, viewpoint, Optional.empty())
                                .figure()
                                .spots())
                        .allMatch(spot -> !spot.tip().get().isBlank());
            }
        }
    }

    /** A bundled loop, a random one, or the one that the other keys choose, perhaps with a fault. */
    private static String streams(Random random) {
        Function<String, String> oneOf = options -> options.split(" ")[random.nextInt(options.split(" ").length)];
        String loop =
                switch (random.nextInt(5)) {
                    case 0 -> "program: " + oneOf.apply(String.join(" ", BundledLoops.names()));
                    case 1 -> "program: |\n" + RandomLoops.text(random).indent(4);
                    case 2 -> "fault: " + Keywords.of(Fault.values()[random.nextInt(Fault.values().length)]);
                    default -> "fault: none";
                };
        String display = loop.endsWith("swap-chain") || random.nextBoolean()
                ? "{refresh: %s, mode: %s}"
                        .formatted(oneOf.apply("1 60 59.94 1000"), oneOf.apply("fifo mailbox immediate"))
                : "none";
        return Stream.of(
                        "pool: {%s}\npipeline:"
                                .formatted(oneOf.apply(
                                                "auto-defrag:_off auto-defrag:_off auto-defrag:_0% size:_64K size:_40M")
                                        .replace('_', ' ')),
                        "points: " + oneOf.apply("1 3 257 3000"),
                        "kernel: " + oneOf.apply("grid grid grid polygons"),
                        "sets: " + oneOf.apply("1 2 2 3 16"),
                        "frames: " + (loop.contains("|") ? "3" : oneOf.apply("1 2 7")),
                        "interval: " + oneOf.apply("none none none 1us 4ms"),
                        "when-busy: " + oneOf.apply("wait wait skip"),
                        "readback: "
                                + (loop.matches("(?s)program: (\\||chunk|stage).*")
                                        ? "true"
                                        : oneOf.apply("true true false")), // a picture has no parts
                        "buffers: " + oneOf.apply("pool pool pool-per-frame driver-per-frame"),
                        "chunks: " + oneOf.apply("1 1 2 5"),
                        "upload: " + oneOf.apply("every-frame every-frame once"),
                        "copy-engines: " + oneOf.apply("1 2"),
                        "display: " + display,
                        random.nextBoolean()
                                ? ""
                                : "stage-times: {upload: %sms, compute: %sms, readback: %sms, render: %sms}"
                                        .formatted(random.ints(4, 0, 9).boxed().toArray()),
                        loop)
                .collect(Collectors.joining("\n  "));
    }

    static String scenario(Random random) {
        Function<String, String> oneOf = options -> options.split(" ")[random.nextInt(options.split(" ").length)];
        List<String> steps = new ArrayList<>(List.of("reserve R 4K"));
        for (int i = 0; i < random.nextInt(30); i++) {
            steps.add("alloc b%d %s".formatted(i, oneOf.apply("1 4K 30K 64K 200K 3M")));
            if (i % 2 == 1) {
                steps.add(oneOf.apply("free_b%d free_b%d realloc_b%d_100K realloc_b%d_5 defrag")
                        .replace('_', ' ')
                        .formatted(i - 1));
            }
        }
        String pool = "pool: {size: %s, min-block: 4K, max-block: %s, auto-defrag: %s}\nsteps: %s\n"
                .formatted(oneOf.apply("300K 1M 5M 40M"), oneOf.apply("256K 1M 1G"), oneOf.apply("off 0% 60%"), steps);
        if (random.nextBoolean()) {
            return pool
                    + "pipeline: {points: %s, kernel: %s, sets: %s, frames: %s, interval: %s, when-busy: %s, readback: %s, buffers: %s, fault: %s}"
                            .formatted(
                                    oneOf.apply("1 257 5000"),
                                    oneOf.apply("grid grid polygons"),
                                    oneOf.apply("1 2 3 16"),
                                    oneOf.apply("1 2 9"),
                                    oneOf.apply("none none 1us 4ms"),
                                    oneOf.apply("wait skip"),
                                    oneOf.apply("true true false"),
                                    oneOf.apply("pool pool-per-frame driver-per-frame"),
                                    Keywords.of(Fault.values()[random.nextInt(Fault.values().length)]));
        }
        return pool
                + IntStream.range(0, 1 + random.nextInt(8))
                        .mapToObj(task -> "\n- {name: t%d, time: %s, memory: %s, fails: %s, retries: 1, after: [%s]}"
                                .formatted(
                                        task,
                                        oneOf.apply("0 1us 2ms"),
                                        oneOf.apply("R 4K 200K 2M"),
                                        oneOf.apply("0 0 1 2"),
                                        task == 0 ? "" : "t" + random.nextInt(task)))
                        .collect(Collectors.joining("", "tasks:", ""));
    }
}
