package org.splitswap.run.scenario.yaml;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;

class ProgramKeysTest {
    private static final String LOOP = "// one frame\nvoid host(void) {\n\tupload(new_queue(), 0, new_input());\n}\n";

    @TempDir
    Path folder;

    @Test
    void theKeysOfStreamsAndTheDisplayAreReadAndWritten() {
        Scenario scenario = read(
                "pipeline: {chunks: 4, upload: Once, copy-engines: 1, display: {refresh: 59.94hz, mode: Mailbox}, stage-times: {upload: 4ms, compute: 4ms, readback: 4ms}}");
        RingSettings ring = scenario.ring().orElseThrow();

        assertThat(List.of(
                        ring.chunks(),
                        ring.upload(),
                        ring.copyEngines(),
                        ring.stageTimes().orElseThrow().render()))
                .containsExactly(4, RingSettings.Upload.ONCE, 1, 0L);
        assertThat(ring.display()).contains(new DisplaySettings(59.94, DisplaySettings.Mode.MAILBOX));
        assertThat(read(ScenarioWriter.write(scenario))).isEqualTo(scenario);
        assertThat(ScenarioWriter.write(
                        read("pipeline: {chunks: 1, upload: every-frame, copy-engines: 2, display: none}")))
                .doesNotContain("chunks", "upload", "copy-engines", "display", "program");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{refresh: 60}", "{refresh: 60 Hz}", "{refresh: '60,0HZ'}", "{mode: FIFO}"})
    void aDisplayIsSixtyHertzAndFifoUnlessItSaysOtherwise(String display) {
        assertThat(read("pipeline: {display: " + display + "}")
                        .ring()
                        .orElseThrow()
                        .display())
                .contains(new DisplaySettings(60, DisplaySettings.Mode.FIFO));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
            program: buffer-by-bufer                   = did you mean 'buffer-by-buffer'?
            program: serial.c                          = for the bundled program, write 'serial'
            program: mine                              = did you mean the file 'mine.c'?
            program: gone.c                            = there is no file
            program: mine.txt                          = must end in .c
            program:                                   = program needs a value
            program: [serial]                          = 'program: |'
            program: >~    // a~    void host(void) {} = write 'program: |'
            program:~    // a~    void host(void) {}   = write 'program: |'
            program: |~  void host(void) {}~  sets: 1  = each indented further than that key
            fault: double-map~  program: serial        = a 'program' or a 'fault', not both
            chunks: 65                                 = past the limit of 64 chunks
            copy-engines: 3                            = past the limit of 2 copy engines
            upload: twice                              = every-frame, once
            display: 60Hz                              = {refresh: 60Hz, mode: fifo}
            display: {refresh: 16ms}                   = not a refresh rate
            display: {refresh: 0}                      = 1Hz or more
            display: {refresh: 1001}                   = past the limit of 1000Hz
            display: {refresh: 1.000}                  = could mean 1000 or 1
            display: {mode: vsync}                     = fifo, mailbox, immediate
            stage-times: {upload: 1ms, compute: 1ms}   = needs 'readback'
            """)
    void aMistakeIsNamedWithItsLine(String keys, String message) throws IOException {
        Files.writeString(folder.resolve("mine.c"), LOOP);

        assertThatThrownBy(() -> read("pipeline:\n  " + keys.replace('~', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("s.yaml:", message)
                .extracting(fault -> ((BadInputException) fault).line())
                .isIn(2, 3);
    }

    @Test
    void aMistakeInAProgramIsFoundAtItsTrueLine() throws IOException {
        String wrong = "\nvoid host(void) {\n  queue q = new_qeue();\n}\n";
        Path file = Files.writeString(folder.resolve("mine.c"), wrong);

        assertThatThrownBy(() -> read("pipeline: {program: mine.c}")).hasMessageStartingWith(file + ":3:13: ");
        assertThatThrownBy(() -> Scenarios.open(file, OptionalLong.empty(), Progress.NONE))
                .hasMessageStartingWith(file + ":3:13: ");
        assertThatThrownBy(() -> read("# mine\r\npipeline:\r\n  program: |\r\n"
                        + wrong.indent(4).replace("\n", "\r\n") + "  sets: 1"))
                .hasMessageContainingAll("s.yaml:6: ", "new_qeue", "(line 3, column 13 of the program)");
        assertThatThrownBy(() -> read("pipeline:\n  program: \"" + wrong.replace("\n", "\\n") + "\""))
                .hasMessageContainingAll("s.yaml:2: ", "(line 3, column 13 of the program)");
    }

    @Test
    void aKeyThatAProgramOverridesGetsANote() {
        assertThat(read("pipeline:\n  program: Serial\n  upload: once\n  when-busy: wait\n  fault: none")
                        .notes())
                .singleElement()
                .asString()
                .contains("s.yaml:3: 'upload' has no effect");
    }

    @Test
    void aFileIsTheSameProgramHoweverItWasSaved() throws IOException {
        String windows = "\ufeff" + LOOP.replace("\n", "\r\n");
        Path file = folder.resolve("my loop (1).C");
        for (byte[] bytes : List.of(LOOP.getBytes(UTF_8), windows.getBytes(UTF_8), windows.getBytes(UTF_16LE))) {
            Files.write(file, bytes);

            assertThat(List.of(
                            read("pipeline:\n  program: my loop (1).C"),
                            Scenarios.open(file, OptionalLong.empty(), Progress.NONE)))
                    .allSatisfy(
                            scenario -> assertThat(scenario.program()).contains(new LoopSource.FromFile(file, LOOP)));
        }
    }

    @Test
    void aSavedScenarioNamesItsFileAndASavedRunHoldsTheText() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.c"), LOOP);
        Scenario scenario = read("pipeline: {program: mine.c, points: 50}");
        Path saved = folder.resolve("run.splitswap");

        assertThat(ScenarioWriter.writeFor(folder.resolve("t.yaml"), scenario)).endsWith("  program: mine.c\n");
        assertThatThrownBy(() -> Scenarios.inputs(scenario).requireApart(file)).isInstanceOf(BadInputException.class);
        Files.delete(file);
        RunFiles.write(
                SavedRun.fresh(new Runner(Runs.NO_OPENCL).run(scenario, DeviceChoice.MODEL, Progress.NONE)), saved);
        assertThat(RunFiles.read(saved, Progress.NONE).run().scenario().program())
                .contains(new LoopSource.Inline(LOOP));
    }

    @Test
    void aFileByItselfGetsADisplayOnlyIfItPresents() throws IOException {
        Path presents = Files.writeString(folder.resolve("a.c"), new LoopSource.Bundled("swap-chain").text());
        Path mentions = Files.writeString(folder.resolve("b.c"), "// no present(f, staging) yet\n" + LOOP);

        assertThat(Stream.of(presents, mentions)
                        .map(file -> Scenarios.open(file, OptionalLong.empty(), Progress.NONE)
                                .ring()
                                .orElseThrow()
                                .display()))
                .containsExactly(Optional.of(new DisplaySettings(60, DisplaySettings.Mode.FIFO)), Optional.empty());
    }

    @Test
    void textIsWrittenLineForLine() {
        assertThat(ScenarioWriter.write(holding("\n" + LOOP)))
                .endsWith(
                        "  program: |\n\n    // one frame\n    void host(void) {\n    \tupload(new_queue(), 0, new_input());\n    }\n");
    }

    @Test
    void anyTextReadsBackExactly() {
        List<String> pieces = List.of(
                "\n", "\n", "\n", " ", "    ", "\t", "\r", "#", "---", "x: y", "'", "\"", "\\", "serial", ".c", "{",
                "é", "😀", "\u00a0", "\u0085", "\u2028", "\0", "\ud83d");
        Random random = new Random(14);
        for (int round = 0; round < 1500; round++) {
            String text = random.ints(random.nextInt(7), 0, round % 2 == 0 ? 6 : pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining("", "", round % 2 == 0 ? "" : "{"));

            assertThat(ScenarioReader.parseSaved(ScenarioWriter.write(holding(text)), Path.of("s"))
                            .program())
                    .contains(new LoopSource.Inline(text));
        }
    }

    private Scenario holding(String text) {
        return read("pipeline: {}").withRing(ring -> ring.program = Optional.of(new LoopSource.Inline(text)));
    }

    private Scenario read(String yaml) {
        return ScenarioReader.parse(yaml, folder.resolve("s.yaml"));
    }
}
