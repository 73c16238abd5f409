package org.splitswap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.course.lesson.LessonRuns;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.geo.read.Columns;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Poster;
import org.splitswap.show.narrate.Narrator;

/** Sound files with a few random changes either work or get a clear error. {@code -Dfuzz.rounds} runs it for longer. */
@Tag("slow")
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 150);
    private static final Pattern TOKEN = Pattern.compile("[\\w.-]+|[^\\w]");
    private static final List<String> ODD = List.of(
            "",
            "0",
            "-1",
            "1e999",
            "99999999999999999999",
            "2147483647",
            "0.5",
            "null",
            "true",
            "[",
            "]",
            "{",
            "}",
            "\"",
            "'",
            ",",
            ":",
            "\n",
            "\t",
            "\0",
            "#",
            "*a",
            "&a",
            "{{",
            "```",
            "%s",
            "\\",
            "é",
            "😀",
            "[]",
            "{}");

    @TempDir
    Path folder;

    private final Random random = new Random(8);

    @Test
    void sizesTimesAndCounts() {
        for (String sound : List.of("1.5 MiB", "1,000,000", "16 ms", "30%", "3-8")) {
            fuzz(
                    sound,
                    text -> Stream.<Runnable>of(
                                    () -> Sizes.parse(text),
                                    () -> Times.parse(text),
                                    () -> Counts.parse(text, "things", 0, 9),
                                    () -> Counts.parsePercent(text),
                                    () -> Counts.parseRange(text, "things", 1))
                            .forEach(parse -> survives(text, parse)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reserved",
                "failures",
                "skipping",
                "waiting-for-memory",
                "mailbox",
                "stage-by-stage-one-engine",
                "missing-wait",
                "strided-read"
            })
    void scenarios(String example) {
        fuzz(ScenarioWriter.write(Examples.load(example)), text -> Runs.scenario(text));
    }

    /** Whatever still compiles is run, too. */
    @ParameterizedTest
    @ValueSource(strings = {"buffer-by-buffer", "stage-by-stage", "swap-chain"})
    void programs(String loop) {
        Path scenario = write(
                "s.yaml",
                "pipeline: {program: p.c, points: 50, kernel: grid, frames: 3, chunks: 2, display: {mode: mailbox}}");
        fuzz(new LoopSource.Bundled(loop).text(), text -> {
            write("p.c", text);
            open(scenario);
        });
    }

    /** Random kernels, most of them faulty. Each must be told, drawn, saved and opened again, and show a problem if it has one. */
    @Test
    void kernels() {
        String[] values = {
            "i",
            "k",
            "0",
            "1",
            "i % 3",
            "i - 2",
            "i * 9",
            "near[i]",
            "near[k]",
            "out[i]",
            "out[0]",
            "pairs[i].y",
            "twice(i)",
            "atomic_inc(out)"
        };
        String[] statements = {
            "out[?] = ?;",
            "near[?] += ?;",
            "pairs[?].x = ?;",
            "k = ? / (?);",
            "if (? < ?) { # } else { # }",
            "if (? > ?) return;",
            "barrier(CLK_LOCAL_MEM_FENCE);",
            "for (int n = 0; n < 3 && n < ?; n++) { if (? == 1) continue; # if (? == 2) break; }",
            "switch (?) { case 0: # break; case 1: # default: # }"
        };
        for (int round = 0; round < ROUNDS; round++) {
            String body = "# # #";
            for (int depth = 0; depth < 3; depth++) {
                int choices = depth < 2 ? statements.length : 4;
                body = Pattern.compile("#").matcher(body).replaceAll(any -> "\n" + statements[random.nextInt(choices)]);
            }
            body = Pattern.compile("\\?").matcher(body).replaceAll(any -> values[random.nextInt(values.length)]);
            String kernel =
                    "int twice(int n) { if (n % 2) return 1; return 2 * n; }\n__kernel void k(__global int *out, __global int2 *pairs) {\n__local int near[12];\nint i = get_global_id(0), k = i;"
                            + body + "\n}";
            write("k.cl", kernel);
            Path scenario = write(
                    "s.yaml",
                    "launch: {source: k.cl, global: 12, local: 6, warp: 4, args: {out: {count: 12, fill: index}, pairs: {count: 12}}}");
            Path saved = folder.resolve("k.splitswap");
            assertThatCode(() -> {
                        Run run = open(scenario);
                        IntStream.rangeClosed(0, run.steps()).forEach(new Narrator(run)::stepSummary);
                        RunFiles.write(SavedRun.fresh(run), saved);
                        assertThat(Runs.entries(
                                        RunFiles.read(saved, Progress.NONE).run()))
                                .isEqualTo(Runs.entries(run));
                        assertThat(Runs.events(run, WarpEvent.Found.class).isEmpty())
                                .isEqualTo(run.launch()
                                        .orElseThrow()
                                        .result()
                                        .problems()
                                        .isEmpty());
                    })
                    .as(kernel)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void lessons() throws IOException {
        fuzz(
                Files.readString(Path.of("lessons/03-merging.md"))
                        + "\n{{free at last merge}} {{stallings: peak / peak}}",
                text -> new LessonRuns(Lessons.open(write("l.md", text)))
                        .check(new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE));
    }

    @Test
    void traces() {
        fuzz("20000\n2\n5\n1\na 0 100\nr 0 300\na 1 0\nf 0\nf -1\n", text -> open(write("t.rep", text)));
        fuzz(
                "{\"traceEvents\": [{\"name\": \"[memory]\", \"ts\": 1.5, \"args\": {\"Addr\": 1, \"Bytes\": 64, \"Device Type\": 1, \"Device Id\": 0}},"
                        + " {\"name\": \"[memory]\", \"ts\": 2, \"args\": {\"Addr\": 1, \"Bytes\": -64}}]}",
                text -> open(write("t.json", text)));
    }

    @Test
    void mapData() {
        DataFiles files = new DataFiles(Columns.USUAL, Progress.NONE, note -> {});
        fuzz("Towns\nname;lat;lon\n\"Oslo\";59,9;10,75\nb;;\n", text -> files.points(write("p.csv", text)));
        fuzz(
                "{\"features\": [{\"properties\": {\"name\": \"A\"}, \"geometry\": {\"type\": \"MultiPolygon\", \"coordinates\": [[[[0,0],[4,0],[4,4]],[[2,1],[3,1],[3,2]]]]}}]}",
                text -> files.polygons(write("m.json", text)).index());
    }

    /** The changes go inside the compression, past the checksum that would catch them all. */
    @ParameterizedTest
    @ValueSource(strings = {"1/pool", "1/failures", "1/own-data", "2/hazards", "2/mailbox"})
    void savedRuns(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(
                Files.newInputStream(Path.of("src/test/resources/version-" + name + RunFiles.ENDING)))) {
            fuzz(new String(in.readAllBytes(), UTF_8), text -> open(write("r.splitswap", text)));
        }
    }

    /** Most changes to JSON break its syntax. These keep that, and so reach the rules on what an event may refer to. */
    @ParameterizedTest
    @ValueSource(strings = {"hazards", "mailbox", "tearing", "deadlock", "one-engine", "live"})
    void valuesInSavedRuns(String name) throws IOException {
        JsonNode sound;
        try (InputStream in = new GZIPInputStream(
                Files.newInputStream(Path.of("src/test/resources/version-2", name + RunFiles.ENDING)))) {
            sound = new ObjectMapper().readTree(in);
        }
        // By name first, so that the fields of rare events get their turn.
        Set<String> names = new TreeSet<>();
        collectNames(sound, names);
        List<String> fields = List.copyOf(names);
        for (int round = 0; round < ROUNDS; round++) {
            JsonNode run = sound.deepCopy();
            String field = anyOf(fields);
            ObjectNode holder = (ObjectNode) anyOf(run.findParents(field));
            switch (random.nextInt(4)) {
                case 0 -> holder.remove(field);
                case 1 -> holder.put(field, anyOf(List.of(-1, 0, 1, 2, 3, 15, 99, Integer.MAX_VALUE)));
                default -> holder.set(field, anyOf(sound.findValues(field)));
            }
            survives(field + " in " + holder, () -> open(write("r.splitswap", run.toString())));
        }
    }

    private static void collectNames(JsonNode tree, Set<String> names) {
        tree.fieldNames().forEachRemaining(names::add);
        tree.forEach(part -> collectNames(part, names));
    }

    private <T> T anyOf(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private Run open(Path file) {
        Run run = RunSource.open(file, OptionalLong.empty(), Progress.NONE)
                .obtain(new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE)
                .run();
        Report.write(run, new PrintWriter(Writer.nullWriter()));
        Viewpoint viewpoint =
                new Viewpoint(run, random.nextInt(run.trace().size() + 1) - 1, Target.none(), Palette.LIGHT);
        Stream.of(View.values())
                .filter(view -> view.suits(run))
                .forEach(view -> new Poster(view, viewpoint, Optional.empty()).figure());
        return run;
    }

    private void fuzz(String sound, Consumer<String> use) {
        List<String> tokens =
                TOKEN.matcher(sound).results().map(MatchResult::group).toList();
        for (int round = 0; round < ROUNDS; round++) {
            List<String> changed = new ArrayList<>(tokens);
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                List<String> from = random.nextBoolean() ? ODD : tokens;
                changed.set(random.nextInt(changed.size()), from.get(random.nextInt(from.size())));
            }
            String text = String.join(
                    "", random.nextInt(10) == 0 ? changed.subList(0, random.nextInt(changed.size())) : changed);
            survives(text, () -> use.accept(text));
        }
    }

    private static void survives(String text, Runnable use) {
        Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(use::run);
        if (thrown != null) {
            assertThat(thrown)
                    .as(text.substring(0, Math.min(400, text.length())))
                    .isInstanceOf(BadInputException.class)
                    .message()
                    .doesNotContain("Exception", "java.", "org.");
        }
    }

    private Path write(String name, String text) {
        Path file = folder.resolve(name);
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = name.endsWith(RunFiles.ENDING) ? new GZIPOutputStream(plain) : plain) {
            out.write(text.getBytes(UTF_8));
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
