package org.splitswap.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Progress;
import org.splitswap.course.StudentProgress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.geo.read.Columns;
import org.splitswap.show.figure.draw.Palette;

/** Whatever saves opens again with the same text. */
@Tag("slow")
class AnyTextTest {
    /** What YAML, JSON or UTF-8 treats specially. Halves of a surrogate pair come alone and together. */
    private static final List<String> PIECES = List.of(
            "a", "é", "ع", "😀", "\uD83D", "\uDE00", " ", "\t", "\n", "\r", "\0", "\u001B", "\u007F", "\u0085",
            "\u009F", "\u00A0", "\u2028", "\u2029", "\u202E", "\u3000", "\uFEFF", "\uFFFE", "\uFFFF", "'", "\"", "\\",
            ": ", " #", "- ", ",", "[", "}", "&", "*", "!", "|", "%", "$1", "`", "?", "~", "---", "null", "12");

    @TempDir
    Path folder;

    private final Random random = new Random(13);

    @Test
    void aSavedRunKeepsItsTitleNamesAndNotes() {
        Path file = folder.resolve("r.splitswap");
        for (int round = 0; round < 100; round++) {
            String task = "t" + text().replaceAll("\\s+", " ") + "t";
            String block = "b" + text().replaceAll("[\\h\\v]", "") + "b";
            Scenario scenario = ScenarioReader.parse(
                            "{pool: {size: 1M}, steps: [%s], tasks: [{name: %s, time: 1ms, memory: %s}, {name: z, time: 1ms, after: %2$s}]}"
                                    .formatted(escaped("reserve " + block + " 4K"), escaped(task), escaped(block)),
                            folder.resolve("s.yaml"))
                    .withTitle(text());
            Run run = new Runner(Runs.NO_OPENCL).run(scenario, DeviceChoice.MODEL, Progress.NONE);
            Marks marks = Marks.NONE.withNote(0, text());

            RunFiles.write(new SavedRun(run, marks, 0), file);
            SavedRun opened = RunFiles.read(file, Progress.NONE);

            Scenario back = opened.run().scenario();
            assertThat(List.of(back.title(), back.steps(), back.tasks(), opened.marks(), Runs.entries(opened.run())))
                    .isEqualTo(List.of(scenario.title(), scenario.steps(), scenario.tasks(), marks, Runs.entries(run)));
        }
    }

    @Test
    void aScenariosTextKeepsItsTitleAndColumnsWhateverTheirLength() throws IOException {
        Scenario base = ScenarioReader.parse("pipeline: {points: 10}", folder.resolve("s.yaml"));
        for (int round = 0; round < 300; round++) {
            Columns columns = new Columns(Optional.of(text().strip()), Optional.of(""), Optional.of(text().strip()));
            Scenario scenario = base.withTitle(text().repeat(round % 10 == 0 ? 700 : 1))
                    .withWorkload(data -> data.withColumns(columns));
            assertThat(ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), ScenarioWriter.write(scenario))))
                    .isEqualTo(scenario);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024", "world", "1e6", "it's #1.csv", " p.csv"})
    void aDataFileIsFoundAgainWhateverItsName(String name) throws IOException {
        Path data = Files.createFile(folder.resolve(name));
        Path file = folder.resolve("s.yaml");
        Scenario scenario = ScenarioReader.parse("pipeline: {points: 10}", file)
                .withWorkload(
                        old -> old.withPoints(new WorkloadSpec.FromFile(data)).withPolygons(Optional.of(data)));
        WorkloadSpec back = ScenarioReader.parse(ScenarioWriter.writeFor(file, scenario), file)
                .pipeline()
                .orElseThrow()
                .workload();
        assertThat(List.of(
                        ((WorkloadSpec.FromFile) back.points()).file(),
                        back.polygons().orElseThrow()))
                .allMatch(found -> InputFiles.isSame(found, data));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDataFileIsFoundAgainFromALinkedFolder() throws IOException {
        Path data = Files.createFile(folder.resolve("p.csv"));
        Path file = Files.createSymbolicLink(
                        folder.resolve("link"), Files.createDirectories(folder.resolve("far/away")))
                .resolve("s.yaml");
        Scenario scenario = ScenarioReader.parse("pipeline: {points: p.csv}", folder.resolve("s.yaml"));
        assertThat(Scenarios.dataFiles(ScenarioReader.parse(ScenarioWriter.writeFor(file, scenario), file))
                        .files())
                .singleElement()
                .matches(found -> InputFiles.isSame(found, data));
    }

    @Test
    void aRunThatWouldNotOpenIsNotSaved() {
        Run run = new Runner(Runs.NO_OPENCL)
                .run(Examples.load("stallings").withTitle("x".repeat(300_000)), DeviceChoice.MODEL, Progress.NONE);
        assertThatThrownBy(() -> RunFiles.write(SavedRun.fresh(run), folder.resolve("r.splitswap")))
                .hasMessageContaining("would not open again");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void settingsAndProgressKeepTheirText() {
        List<String> warnings = new ArrayList<>();
        Home home = new Home(Optional.of(folder), warnings::add);
        for (int round = 0; round < 40; round++) {
            StudentProgress.Answer answer = new StudentProgress.Answer(
                    text(), text(), text(), text(), text(), text(), StudentProgress.Result.WRONG);
            Settings settings = new Settings(
                    Palette.DARK,
                    1,
                    false,
                    new TreeMap<>(Map.of("width", 2.5, "x", Double.NaN)),
                    List.of(text()),
                    true);
            home.studentProgress().update(old -> old.with(answer).at(answer.lesson(), answer.page(), true));
            home.settings().update(old -> settings);

            Home next = new Home(Optional.of(folder), warnings::add);
            assertThat(next.settings().get()).isEqualTo(settings);
            assertThat(next.studentProgress().get())
                    .isEqualTo(home.studentProgress().get());
            assertThat(next.studentProgress().get().answers())
                    .hasSize(round + 1)
                    .endsWith(answer);
        }
        assertThat(warnings).isEmpty();
    }

    private String text() {
        return random.ints(random.nextInt(6), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static String escaped(String text) {
        return text.chars()
                .mapToObj(unit -> "\\u" + HexFormat.of().toHexDigits((char) unit))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
