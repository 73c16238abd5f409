package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.Scenarios;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Type;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.map.KernelTimes;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.BufferComparison;
import org.splitswap.runtime.simt.device.DeviceOutcome;
import org.splitswap.show.narrate.kernel.DeviceSentences;
import org.splitswap.show.narrate.kernel.OwnKernelSentences;

@Tag("slow")
class OwnKernelTest {
    private static final String EAST = OwnKernels.guarded("labels[i] = points[i].x + pan_x >= 0;");

    /** It fails a test that lets any job through to it. */
    private static final Devices UNTOUCHABLE = new Devices(new Hardware.InThisProcess(
            List.of(new Backend(new DeviceInfo("Untouchable", DeviceInfo.Kind.GPU, 1L << 32, 1L << 30, 128), () -> {
                throw new AssertionError("the device was opened");
            })),
            List.of()));

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void itsLabelsAreOnTheMapAtEveryPan(TestDevices device) {
        Run run = Runs.on(device, OwnKernels.pipeline(EAST, "points: 3000", "frames: 3", "chunks: 2"));
        MapResult map = run.map().orElseThrow();

        assertThat(map.frames())
                .hasSize(3)
                .allSatisfy(frame -> assertThat(IntStream.range(0, 3000))
                        .allMatch(i -> map.labels(frame).get(i) == (map.sample().x(i, frame.pan()) >= 0 ? 1 : 0)));
        assertThat(List.of(map.checkedLabels(), map.wrongLabels())).containsExactly(9000L, 0L);
        KernelTimes times = map.own().orElseThrow().times();
        assertThat(List.of(times.ownNanos(), times.polygonsNanos(), times.gridNanos()))
                .allMatch(nanos -> nanos > 0);
        assertThat(OwnKernelSentences.of(run).orElseThrow().times())
                .startsWith("For 3,000 points, mine takes ")
                .contains(device == TestDevices.MODEL ? "modelled" : "measured");
    }

    @Test
    void onTheModelAKernelThatDoesMoreTakesLonger() {
        ToLongFunction<String> nanos = kernel -> Runs.modelled(OwnKernels.pipeline(kernel, "points: 2000", "frames: 1"))
                .timeline()
                .stats()
                .orElseThrow()
                .stages()
                .nanos(Stage.COMPUTE);

        assertThat(nanos.applyAsLong(
                        OwnKernels.guarded("int sum = 0; for (int n = 0; n < 200; n++) sum += n; labels[i] = sum;")))
                .isGreaterThan(3 * nanos.applyAsLong(EAST));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    labels[i] = 1;                                         | OUT_OF_BOUNDS
    if (i < count) labels[i] = 7 / (i - 5);                | DIVISION_BY_ZERO
    if (i < count) labels[i + (pan_x != 0)] = 1;           | OUT_OF_BOUNDS
    """)
    void oneThatCouldCrashADeviceIsModelledAndNeverSentThere(String body, Problem.Kind kind) {
        Scenario scenario = Runs.scenario(OwnKernels.pipeline(OwnKernels.text(body), "points: 1000", "frames: 3"));
        Run run = new Runner(UNTOUCHABLE).run(scenario, DeviceChoice.AUTO, Progress.NONE);

        assertThat(run.map().orElseThrow().own().orElseThrow().check().problems())
                .extracting(Problem::kind)
                .contains(kind);
        assertThat(run.notes())
                .singleElement()
                .asString()
                .startsWith("This run is modelled, because line 3 of the kernel could crash a device");
        assertThatThrownBy(() -> new Runner(UNTOUCHABLE).run(scenario, DeviceChoice.parse("gpu"), Progress.NONE))
                .hasMessageContaining("Untouchable cannot run this, because line 3");
    }

    @Test
    void oneWithTooMuchToDoIsRefusedAfterItsFirstLaunch() {
        String kernel = OwnKernels.guarded("int sum = 0; for (int n = 0; n < 13000; n++) sum += n; labels[i] = sum;");

        assertThatThrownBy(() -> Runs.modelled(OwnKernels.pipeline(kernel, "points: 1024", "frames: 24")))
                .hasMessageContaining("the interpreter's limit is 20,000,000");
    }

    @Test
    void anEndlessOneGetsNoRun() {
        Scenario scenario =
                Runs.scenario(OwnKernels.pipeline(OwnKernels.guarded("while (i == 7) labels[i]++;"), "points: 100"));

        assertThatThrownBy(() -> new Runner(UNTOUCHABLE).run(scenario, DeviceChoice.AUTO, Progress.NONE))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(":4:")
                .hasMessageContaining("work-item 7")
                .hasMessageContaining("the pipeline does not run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    out[i + 1] = i;          | OUT_OF_BOUNDS
    while (i == 2) out[i]++; | ENDLESS
    """)
    void suchALaunchIsKeptFromTheDeviceToo(String body, Problem.Kind kind) {
        Run run = new Runner(UNTOUCHABLE)
                .run(Runs.scenario(launch("int", body)), DeviceChoice.parse("gpu"), Progress.NONE);

        assertThat(run.launch().orElseThrow().device())
                .get()
                .isInstanceOfSatisfying(
                        DeviceOutcome.Withheld.class,
                        withheld -> assertThat(withheld.kind()).isEqualTo(kind));
        assertThat(run.device().isMeasured()).isFalse();
        assertThat(DeviceSentences.of(run))
                .get()
                .asString()
                .startsWith("It was not run on Untouchable: the problem on line 1");
    }

    @Test
    void aLaunchIsComparedAndTimedOnADevice() {
        Run run = Runs.on(
                TestDevices.OPENCL,
                launch(
                        "float",
                        "__local float t[4]; t[i % 4] = i * 0.1; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[3 - i % 4] * 0.3 + 1;"));

        assertThat(run.launch().orElseThrow().device()).get().isInstanceOfSatisfying(DeviceOutcome.Ran.class, ran -> {
            assertThat(ran.comparison()).isEqualTo(new BufferComparison(8, 0, 0, Optional.empty()));
            assertThat(ran.time().nanos()).isPositive();
        });
        assertThat(DeviceSentences.of(run)).get().asString().contains("measured on", "the same as the interpreter's");
        assertThat(Runs.modelled(launch("int", "out[i] = i;"))
                        .launch()
                        .orElseThrow()
                        .device())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSoundKernelThatDiffersOnADeviceMayBeTheDriversFault(boolean isFloat) {
        DeviceOutcome ran = new DeviceOutcome.Ran(
                new DeviceInfo("CPU", DeviceInfo.Kind.CPU, 1L << 32, 1L << 30, 128),
                new Timings.Median(1_000, 11),
                new BufferComparison(
                        1, 0, 1, Optional.of(new BufferComparison.Difference("sums[0]", "36", "1", isFloat))));

        assertThat(DeviceSentences.of(ran, new LaunchResult(Map.of(), List.of(), List.of(), true)))
                .contains("sums[0] is 1 there and 36 in the interpreter.")
                .endsWith("the kernel may be right and the driver's compiler at fault.");
    }

    @Test
    void aComparisonTellsRoundingFromAnotherValue() {
        CellType type = CellType.of(Type.of(Scalar.FLOAT, 2));

        assertThat(BufferComparison.of(
                        Map.of("p", Cells.of(type, List.of(1f, 2f, Float.NaN, 4f))),
                        Map.of("p", Cells.of(type, List.of(1f, Math.nextUp(2f), Float.NaN, 4.5f)))))
                .isEqualTo(new BufferComparison(
                        4, 1, 1, Optional.of(new BufferComparison.Difference("p[1].y", "4.0", "4.5", true))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    labels[i] = i % 3;                      | 30000 | depend on a point's place in the buffer
    labels[i] = i % 3;                      | 3000  | 3,000 compared with the interpreter's, 0 different
    if (i % 2) labels[i] = 1;               | 3000  | gives 1,500 of 3,000 points no label
    labels[i / 2 * 2] = i;                  | 3000  | Line 4
    """)
    void theSummarySaysWhatCouldBeChecked(String body, int points, String words) {
        Run run = Runs.modelled(OwnKernels.pipeline(OwnKernels.guarded(body), "points: " + points, "frames: 1"));

        assertThat(String.join("\n", OwnKernelSentences.of(run).orElseThrow().lines()))
                .containsIgnoringCase(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    int count, float pan_x | float count, float pan_x | parameter 3 should be 'int count', and not 'float count'
    , float pan_y          | ""                       | 'mine' has 4 parameters
    __kernel void | void | there is no __kernel function here
    """)
    void anotherSignatureIsToldTheRightOne(String right, String wrong, String words) {
        assertThatThrownBy(() -> Runs.scenario(OwnKernels.pipeline(EAST.replace(right, wrong))))
                .hasMessageStartingWith("test.yaml:")
                .hasMessageContaining(words)
                .hasMessageContaining(
                        "(__global const float2 *points, __global int *labels, int count, float pan_x, float pan_y)");
    }

    @Test
    void aFileBesideTheScenarioIsAnInputAndTravelsWithASavedRun(@TempDir Path folder) throws IOException {
        Path kernel = Files.writeString(
                folder.resolve("my.cl"),
                "\uFEFF" + OwnKernels.guarded("labels[i / 2 * 2] = i % 5;").replace("\n", "\r\n"));
        Scenario scenario =
                ScenarioReader.parse("pipeline: {kernel: my.cl, points: 500, frames: 26}", folder.resolve("my.yaml"));
        Run run = new Runner(Runs.NO_OPENCL).run(scenario, DeviceChoice.MODEL, Progress.NONE);
        assertThatThrownBy(() -> Scenarios.inputs(scenario).requireApart(kernel))
                .isInstanceOf(BadInputException.class);

        Path saved = folder.resolve("my.splitswap");
        RunFiles.write(new SavedRun(run, Marks.NONE, 0), saved);
        Files.delete(kernel);
        Run opened = RunFiles.read(saved, Progress.NONE).run();

        assertThat(OwnKernelSentences.of(opened).orElseThrow().lines())
                .isEqualTo(OwnKernelSentences.of(run).orElseThrow().lines());
        assertThat(opened.map().orElseThrow().frames())
                .containsExactlyElementsOf(run.map().orElseThrow().frames());
    }

    private static String launch(String type, String body) {
        return "launch: {source: '__kernel void k(__global %s *out) { int i = get_global_id(0); %s }', global: 8, local: 4, args: {out: {count: 8}}}"
                .formatted(type, body);
    }
}
