package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.tasks.StandIns;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Kernel;

/** The interpreter against the Java twins of the six files in {@code kernels/}. */
class BundledKernelsTest {
    private static final int POINTS = 150;

    /** It is no multiple of most widths, so a group's last warp is short. */
    private static final int GROUP = 40;

    @ParameterizedTest
    @CsvSource({
        "GRID, 1",
        "GRID, 32",
        "POLYGONS, 1",
        "POLYGONS, 4",
        "POLYGONS, 7",
        "POLYGONS, 32",
        "POLYGONS, 64",
        "POLYGONS_BRUTE, 4",
        "POLYGONS_BRUTE, 32"
    })
    void labelsCountsAndPicturesAreThoseOfTheTwins(KernelKind kind, int warp) {
        List<ByteBuffer> expected = BundledFrame.run(kind, POINTS, BundledKernelsTest::runTwin);
        Map<String, String> macros = warp == 7 ? Map.of("ON_CPU", "1") : Map.of();

        assertThat(BundledFrame.run(kind, POINTS, launch -> interpret(launch, warp, macros)))
                .isEqualTo(expected)
                .doesNotContain(ByteBuffer.allocate(POINTS * 4), ByteBuffer.allocate(Picture.PIXELS * 4));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 32})
    void theStandInStirsAsItsTwinDoes(int warp) {
        BundledFrame.Bytes expected = new BundledFrame.Bytes(90 * Integer.BYTES);
        BundledFrame.Bytes block = new BundledFrame.Bytes(90 * Integer.BYTES);
        List.of(expected, block)
                .forEach(bytes -> new Random(1).nextBytes(bytes.memory().array()));
        runTwin((Command.Launch) StandIns.launch(expected, 25));
        assertThat(block).isNotEqualTo(expected);

        interpret((Command.Launch) StandIns.launch(block, 25), warp, Map.of());
        assertThat(block).isEqualTo(expected);
    }

    private static void interpret(Command.Launch command, int warp, Map<String, String> macros) {
        Launch launch = BundledFrame.launchOf(command, GROUP, warp, macros);
        LaunchResult result = LaunchRunner.run(launch);
        assertThat(result.problems()).isEmpty();
        BundledFrame.keep(command, result);
    }

    private static void runTwin(Command.Launch launch) {
        Iterator<Argument> arguments = launch.arguments().iterator();
        launch.kernel().twin().accept(new Kernel.Call() {
            @Override
            public IntStream items(int count) {
                return IntStream.range(0, Math.min(count, launch.items()));
            }

            @Override
            public int nextInt() {
                return ((Argument.Int) arguments.next()).value();
            }

            @Override
            public float nextFloat() {
                return ((Argument.Real) arguments.next()).value();
            }

            @Override
            public Kernel.View nextMemory() {
                return (BundledFrame.Bytes) ((Argument.Memory) arguments.next()).buffer();
            }
        });
    }
}
