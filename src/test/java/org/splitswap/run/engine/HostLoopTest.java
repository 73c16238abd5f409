package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.HostLoops;
import org.splitswap.show.narrate.EventType;

/** What a host loop's calls do, through whole runs of small programs. */
class HostLoopTest {
    /** Lines 1 to 3 of every program here. */
    private static final String OPENING = """
        void host(void) {
            queue q = new_queue(), r = new_queue();
            buffer in = new_input(), out = new_output(), staging = new_staging();
        """;

    private static final String FRAME =
            "upload(q, f, in); compute(q, f, in, out); event e = render(f, staging, readback(q, f, out, staging));";

    @Test
    void theUsualLoopIsTheOneInTheManual() throws IOException {
        String text = HostLoops.textOf(RingSettings.DEFAULT);
        assertThat(text).isEqualTo(new LoopSource.Bundled("whole-sets").text());
        assertThat(Files.readString(Path.of("docs/loops.md"))).contains(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fault: wait-on-back",
                "fault: shared-buffer",
                "buffers: pool-per-frame",
                "buffers: driver-per-frame",
                "interval: 6ms, when-busy: skip",
                "chunks: 3",
                "upload: once",
                "chunks: 2, readback: false",
                "fault: stale-hit-test",
                "sets: 3, display: {mode: mailbox}",
                "fault: double-map, interval: 6ms"
            })
    void theTextOfARunGivesThatRunAgain(String settings) {
        Run chosen = Runs.modelled("pipeline: {points: 2000, %s, %s}".formatted(settings, Runs.TEXTBOOK_TIMES));
        Run typed = run(TestDevices.MODEL, chosen.scenario().withRing(ring -> {
            ring.fault = Fault.NONE;
            ring.program = Optional.of(
                    new LoopSource.Inline(chosen.loop().orElseThrow().text()));
        }));
        assertThat(Runs.entries(typed)).isEqualTo(Runs.entries(chosen));
    }

    @Test
    void everyCombinationOfSettingsChoosesALoopThatCompiles() {
        Set<String> texts = new HashSet<>();
        Random random = new Random(14);
        for (int i = 0; i < 1500; i++) {
            RingSettings settings = RingSettings.DEFAULT.with(ring -> {
                ring.fault = Fault.values()[random.nextInt(Fault.values().length)];
                ring.buffers = RingSettings.Buffers.values()[random.nextInt(3)];
                ring.whenBusy = RingSettings.WhenBusy.values()[random.nextInt(2)];
                ring.upload = RingSettings.Upload.values()[random.nextInt(2)];
                ring.intervalNanos = random.nextBoolean() ? OptionalLong.of(1) : OptionalLong.empty();
                ring.chunks = 1 + random.nextInt(2);
                ring.readback = random.nextBoolean();
                ring.display = random.nextBoolean()
                        ? Optional.empty()
                        : Optional.of(new DisplaySettings(60, DisplaySettings.Mode.values()[random.nextInt(2)]));
            });
            for (String text : List.of(HostLoops.textOf(settings), HostLoops.fixOf(settings))) {
                if (texts.add(text)) {
                    HostLoops.compile(new LoopSource.Inline(text), settings);
                }
            }
        }
        assertThat(texts).hasSizeGreaterThan(300).noneMatch(text -> text.contains("#"));
    }

    @Test
    void eventsCarryTheirLineAndItsVariables() {
        Run run = Runs.example("two-sets");
        Entry start = Runs.entries(run).stream()
                .filter(entry -> entry.event() instanceof TaskEvent.Start started
                        && started.subject().name().equals("compute 3"))
                .findFirst()
                .orElseThrow();
        Call call = Call.of(start).orElseThrow();
        assertThat(run.loop().orElseThrow().text().lines().toList().get(call.line() - 1))
                .contains("compute(kernels");
        assertThat(call.variables())
                .contains(
                        new Call.Variable("f", "3"),
                        new Call.Variable("s", "1"),
                        new Call.Variable("sent", "upload 3"),
                        new Call.Variable("in", "{A-in, B-in}"));
        assertThat(call.buffers()).containsExactly("B-in", "B-out");
        assertThat(run.loop().orElseThrow().queues()).containsExactly("uploads", "kernels", "readbacks");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        upload(q, 0, in);\\n compute(r, 0, in, out);                                          | race A-in 0 [4, 5]
        compute(q, 0, in, out);                                                               | unwritten A-in 0 [4]
        upload(q, 0, part(in, 0, 2));\\n compute(q, 0, in, out);                              | unwritten A-in 0 [5]
        upload(q, 0, in); compute(q, 0, in, out);\\n render(1, staging, readback(q, 1, out, staging)); | wrong-frame A-staging 1 [4, 5]
        upload(q, 0, in);\\n release(in);                                                     | use-after-release A-in 0 [4, 5]
        release(in);\\n upload(q, 1, in);                                                     | use-after-release A-in 1 [4, 5]
        upload(q, 0, part(in, 0, 2));\\n upload(r, 0, part(in, 1, 3));                        | race A-in 0 [4, 5]
        upload(q, 0, part(in, 0, 2)); upload(r, 0, part(in, 2, 4));                           | ''
        release(in, upload(q, 0, in));                                                        | ''
        upload(q, 0, in); finish(q); compute(r, 0, in, out);                                  | ''
        event e = upload(q, 0, in); while (!done(e)) {} compute(r, 0, in, out);               | ''
        event e[1] = {upload(q, 0, in)}; wait_any(e, 1); compute(r, 0, in, out);              | ''
        """)
    void hazardsAreJudgedByOrder(String lines, String expected) {
        assertThat(hazards(run(TestDevices.MODEL, "", lines.replace("\\n", "\n"))))
                .isEqualTo(expected);
    }

    @Test
    void havingEndedIsNotEnough() {
        // The upload is long over when the tick comes, but nothing says so.
        assertThat(hazards(run(
                        TestDevices.MODEL,
                        "interval: 1s",
                        "next_tick(); upload(q, 0, in); next_tick();\ncompute(r, 0, in, out);")))
                .isEqualTo("race A-in 0 [4, 5]");
    }

    @ParameterizedTest
    @EnumSource
    void aUseAfterReleaseNeverReachesTheDevice(TestDevices device) {
        Run run = run(
                device,
                "",
                "upload(q, 0, in);\nrelease(in); finish(q);\ncompute(q, 0, in, out); render(0, staging, readback(q, 0, out, staging));");
        assertThat(hazards(run)).isEqualTo("use-after-release A-in 0 [4, 5], use-after-release A-in 0 [5, 6]");
        assertThat(Runs.first(run, EventType.FREE)).isGreaterThan(Runs.first(run, EventType.FINISH));
        assertThat(run.end().pool().blocks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        MODEL  | points: 5000, chunks: 7
        MODEL  | points: 3, chunks: 8, program: stage-by-stage
        OPENCL | points: 5000, chunks: 7
        OPENCL | points: 5000, chunks: 3, buffers: driver-per-frame
        OPENCL | points: 3, chunks: 8, program: stage-by-stage
        OPENCL | points: 5000, chunks: 4, program: chunk-by-chunk, pinned: false
        OPENCL | points: 5000, upload: once
        OPENCL | points: 5000, program: buffer-by-buffer
        OPENCL | points: 5000, sets: 3, program: swap-chain, display: {refresh: 240Hz, mode: mailbox}
        """)
    void everyLoopGivesTheLabelsAndCountsOfTheUsualOne(TestDevices device, String settings) {
        Run run = Runs.on(device, "pipeline: {frames: 5, %s}".formatted(settings));
        MapResult map = run.map().orElseThrow();
        MapResult usual = Runs.modelled("pipeline: {frames: 5, points: %s}".formatted(map.points()))
                .map()
                .orElseThrow();
        assertThat(hazards(run)).isEmpty();
        assertThat(List.copyOf(map.frames())).isEqualTo(List.copyOf(usual.frames()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        upload(q, 0, out);                                   | upload needs an input here, but A-out is an output
        upload(0, 0, in);                                    | upload needs a queue from new_queue
        buffer none = 0; upload(q, 0, none);                 | upload needs a buffer as its 'input'
        upload(q, FRAMES, in);                               | there is no frame 3
        compute(q, 0, part(in, 0, 2), out);                  | the same part of both buffers
        part(in, 2, 2);                                      | there is no part 2 of 2
        part(in, 0, 65);                                     | 1 to 64 parts
        part(part(in, 0, 2), 0, 2);                          | is a part already
        render(0, part(staging, 0, 2));                      | render needs all of a buffer
        present(0, staging);                                 | present needs a display
        release(in); release(in);                            | A-in was released already, at line 4
        for (;;) new_staging();                              | a staging too many
        for (;;) new_queue();                                | a queue too many
        shared_output();                                     | before any other input or output
        """)
    void aWrongArgumentIsNamedAtItsLine(String line, String reason) {
        assertThatExceptionOfType(SourceException.class)
                .isThrownBy(() -> run(TestDevices.MODEL, "", line))
                .withMessageContaining(reason)
                .satisfies(fault -> assertThat(fault.line()).isEqualTo(4));
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (;;) upload(q, 0, in);",
                "for (;;) wait(0);",
                "for (;;) next_tick();",
                "for (;;) release(new_input());",
                "while (!done(upload(q, 0, in))) {}"
            })
    void anEndlessLoopStopsWithItsLine(String line) {
        assertThatExceptionOfType(SourceException.class)
                .isThrownBy(() -> run(TestDevices.MODEL, "interval: 1ms", line))
                .satisfies(fault -> assertThat(fault.line()).isEqualTo(4));
    }

    @Test
    void tooManyCommandsAreRefusedBeforeTheRun() {
        assertThatExceptionOfType(PastLimitException.class)
                .isThrownBy(() -> Runs.modelled("pipeline: {points: 10, frames: 100000, chunks: 64}"))
                .withMessageContaining("19,300,000 commands");
    }

    @Test
    void theHostBlocksWhenTooManyCommandsAreInFlight() {
        Run run = run(TestDevices.MODEL, "", "for (int i = 0; i < 260; i++) upload(q, 0, in);");
        assertThat(Runs.events(run, HostEvent.Blocks.class))
                .extracting(HostEvent.Blocks::reason)
                .containsExactlyElementsOf(Collections.nCopies(4, HostEvent.Reason.DRIVER_FULL));
        assertThat(Runs.events(run, TaskEvent.Finish.class)).hasSize(260);
    }

    @ParameterizedTest
    @ValueSource(strings = {"next_tick(); %s wait(e);", "%s wait(e); next_tick();"})
    void aTickMayBeAwaitedFirstOrLast(String body) {
        Run run = run(
                TestDevices.MODEL,
                "interval: 20ms, " + Runs.TEXTBOOK_TIMES,
                "for (int f = 0; f < FRAMES; f++) { %s }".formatted(body.formatted(FRAME)));
        assertThat(run.timeline().lanes().get(0).work().spans())
                .extracting(span -> span.startNanos() / Times.MILLISECOND)
                .containsExactly(0L, 20L, 40L);
        assertThat(Runs.events(run, HostEvent.Deadlocks.class)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''          | next_tick();                                                | TICK
        display: {} | int f = 0; %s wait(present(f, staging, e));                 | EVENT
        display: {} | int f = 0; %s upload(q, 1, in, present(f, staging, e));     | EVENT
        """)
    void waitingForWhatCannotComeIsADeadlock(String settings, String line, HostEvent.Reason reason) {
        Run run = run(TestDevices.MODEL, settings, line.replace("%s", FRAME));
        assertThat(Runs.events(run, HostEvent.Deadlocks.class))
                .extracting(HostEvent.Deadlocks::reason)
                .containsExactly(reason);
        assertThat(run.end().pool().blocks()).isEmpty();
    }

    @Test
    void thePoolAndTheSetsFollowTheLoopAndNotTheScenario() {
        Run run = run(TestDevices.MODEL, "sets: 1", "for (int i = 0; i < 8; i++) new_input();");
        assertThat(run.history().demand().failed()).isEmpty();
        assertThat(run.timeline().sets()).hasSize(9);
    }

    @Test
    void aLoopThatNeverWaitsGetsMoreSetsAsItGoes() {
        Scenario flood =
                Runs.scenario("{pool: {size: 1M}, pipeline: {kernel: grid, points: 100, frames: 6, interval: 1ms, %s}}"
                        .formatted(Runs.TEXTBOOK_TIMES));
        String text = HostLoops.textOf(flood.ring().orElseThrow().with(ring -> ring.fault = Fault.NO_BACKPRESSURE));
        Run run =
                run(TestDevices.MODEL, flood.withRing(ring -> ring.program = Optional.of(new LoopSource.Inline(text))));
        assertThat(run.trace().stateAt(Trace.START).ring().sets()).hasSize(6);
    }

    @Test
    void pollingIsOneWaitThatTheAwaitedCommandEnds() {
        Run run = run(TestDevices.MODEL, "", "upload(q, 0, in); event e = compute(q, 0, in, out); while (!done(e)) {}");
        assertThat(Runs.events(run, HostEvent.Resumes.class))
                .extracting(resumed -> resumed.by().orElseThrow().name())
                .containsExactly("compute 0");
    }

    @Test
    void aFrameThatIsPresentedInMidScanTears() {
        Run run = Runs.modelled("pipeline: {points: 100, frames: 2, display: {refresh: 50Hz, mode: immediate}, %s}"
                .formatted(Runs.TEXTBOOK_TIMES));
        // The second frame is drawn at 19 ms, of a refresh that takes 20.
        assertThat(Runs.events(run, DisplayEvent.Show.class))
                .extracting(DisplayEvent.Show::scanned)
                .containsExactly(0.0, 0.95);
    }

    private static String hazards(Run run) {
        return Runs.events(run, Hazard.class).stream()
                .map(hazard -> "%s %s %s %s"
                        .formatted(Keywords.of(hazard.kind()), hazard.buffer(), hazard.frame(), hazard.lines()))
                .collect(Collectors.joining(", "));
    }

    private static Run run(TestDevices device, String settings, String lines) {
        return run(
                device,
                Runs.scenario("pipeline: {kernel: grid, points: 2000, frames: 3, %s}".formatted(settings))
                        .withRing(
                                ring -> ring.program = Optional.of(new LoopSource.Inline(OPENING + lines + "\n}\n"))));
    }

    private static Run run(TestDevices device, Scenario scenario) {
        return new Runner(device == TestDevices.MODEL ? Runs.NO_OPENCL : Runs.inThisProcess())
                .run(scenario, DeviceChoice.parse(device.option()), Progress.NONE);
    }
}
