package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.tasks.StandIns;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.EvenPoints;
import org.splitswap.runtime.geo.Feature;
import org.splitswap.runtime.geo.Rings;

/**
 * Every kernel, at the sizes where an index is most easily off by one, in buffers with not a byte to spare. The
 * build also runs this under Oclgrind, which reports any access out of bounds and any race.
 */
@Tag("slow")
class KernelSizesTest {
    private static final Atlas ATLAS = new Atlas(List.of(
            new Feature(
                    "ring",
                    List.of(Rings.polygon(List.of(
                            DoubleBuffer.wrap(new double[] {0, 0, 8, 1, 7, 8, 1, 7}),
                            DoubleBuffer.wrap(new double[] {2, 2, 4, 2, 3, 5}))))),
            new Feature("beside", List.of(Rings.polygon(List.of(DoubleBuffer.wrap(new double[] {8, 1, 12, 4, 7, 8
            })))))));

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 255, 257, 1025, 8193})
    void eachKernelAgreesWithItsTwin(int count) {
        Backend opencl = TestDevices.OPENCL.backend();
        for (KernelKind kind : KernelKind.values()) {
            List<IntBuffer> twins = results(TestDevices.MODEL.backend(), kind, count, "");
            assertThat(results(opencl, kind, count, "")).as("%s", kind).isEqualTo(twins);
            if (kind == KernelKind.POLYGONS) {
                assertThat(results(opencl, kind, count, "#undef ON_CPU\n"))
                        .as("as on a GPU")
                        .isEqualTo(twins);
            }
        }
    }

    /** A second thread in Oclgrind crashes it only now and then, so this looks for the thread. */
    @AfterEach
    void oclgrindWasNotCalledFromJoclsThreads() {
        if (TestDevices.OPENCL.backend().info().name().contains("Oclgrind")) {
            assertThat(Thread.getAllStackTraces().keySet())
                    .extracting(Thread::getName)
                    .noneMatch(name -> name.startsWith("AsyncOpThread"));
        }
    }

    private static List<IntBuffer> results(Backend backend, KernelKind kind, int count, String preamble) {
        Labeller labeller = kind.on(ATLAS);
        try (Device device = backend.open()) {
            Device.Queue queue = device.newQueue();
            Staging points = device.pin(Math.max(1, count) * Labeller.POINT_BYTES);
            new EvenPoints(Math.max(1, count), new Bounds(-2, -2, 14, 10))
                    .writeLocal(ATLAS.bounds(), points.memory().asFloatBuffer());
            List<Buffer> outputs = IntStream.of(count, labeller.bins(), Picture.PIXELS, Math.min(count, 200))
                    .mapToObj(words -> device.allocate(Math.max(1, words) * 4L))
                    .toList();
            Labeller.Buffers buffers = new Labeller.Buffers(
                    device.allocate(points.memory().capacity()),
                    outputs.get(0),
                    device.allocate(Math.max(1, labeller.index().capacity()) * 4L),
                    outputs.get(1));
            Clustering.uploadIndex(labeller, device, queue, buffers.index());
            List<Command> commands = new ArrayList<>(List.of(new Command.Upload(points, buffers.points())));
            outputs.forEach(output -> commands.add(new Command.Clear(output)));
            commands.addAll(labeller.commands(buffers, count, Pan.NONE));
            commands.addAll(Picture.of(ATLAS.bounds())
                    .commands(buffers, outputs.get(2), count, Math.min(count, 300), Pan.NONE));
            commands.add(StandIns.launch(outputs.get(3), 3));
            List<Staging> back = outputs.stream()
                    .map(output -> device.pin((int) output.bytes()))
                    .toList();
            IntStream.range(0, back.size())
                    .forEach(i -> commands.add(new Command.Download(outputs.get(i), back.get(i))));
            device.runNow(
                    queue,
                    commands.stream().map(command -> with(preamble, command)).toList());
            return back.stream()
                    .map(staging -> staging.memory().asIntBuffer())
                    .map(words ->
                            IntBuffer.allocate(words.capacity()).put(words).flip())
                    .toList();
        }
    }

    private static Command with(String preamble, Command command) {
        return command instanceof Command.Launch launch
                ? new Command.Launch(
                        new Kernel(
                                launch.kernel().function(),
                                preamble + launch.kernel().source(),
                                launch.kernel().twin(),
                                launch.kernel().groupSize(),
                                false),
                        launch.arguments(),
                        launch.first(),
                        launch.items())
                : command;
    }
}
