package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.tasks.StandIns;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.lang.vm.Observer;

/** The interpreter against the Java twins of the six files in {@code kernels/}. */
class BundledKernelsTest {
    private static final int POINTS = 150;

    /** It is no multiple of most widths, so a group's last warp is short. */
    private static final int GROUP = 40;

    private record Bytes(ByteBuffer memory) implements Buffer, Kernel.View {
        Bytes(int count) {
            this(Kernels.bytes(count));
        }

        @Override
        public long bytes() {
            return memory.capacity();
        }

        @Override
        public Buffer slice(long offset, long bytes) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void release() {
            memory.clear();
        }

        @Override
        public ByteBuffer first(long bytes) {
            return memory;
        }

        @Override
        public ByteBuffer all() {
            return memory;
        }
    }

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
        List<ByteBuffer> expected = frame(kind, BundledKernelsTest::runTwin);
        Map<String, String> macros = warp == 7 ? Map.of("ON_CPU", "1") : Map.of();

        assertThat(frame(kind, launch -> interpret(launch, warp, macros)))
                .isEqualTo(expected)
                .doesNotContain(Kernels.bytes(POINTS * 4), Kernels.bytes(Picture.PIXELS * 4));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 32})
    void theStandInStirsAsItsTwinDoes(int warp) {
        Bytes expected = new Bytes(90 * Integer.BYTES);
        Bytes block = new Bytes(90 * Integer.BYTES);
        List.of(expected, block)
                .forEach(bytes -> new Random(1).nextBytes(bytes.memory().array()));
        runTwin((Command.Launch) StandIns.launch(expected, 25));
        assertThat(block).isNotEqualTo(expected);

        interpret((Command.Launch) StandIns.launch(block, 25), warp, Map.of());
        assertThat(block).isEqualTo(expected);
    }

    private static List<ByteBuffer> frame(KernelKind kind, Consumer<Command.Launch> device) {
        Atlas atlas = Atlas.world();
        Labeller labeller = kind.on(atlas);
        Bytes points = new Bytes(POINTS * Labeller.POINT_BYTES);
        new CityPoints(POINTS).writeLocal(atlas.bounds(), points.memory().asFloatBuffer());
        points.memory().putFloat(0, Float.NaN).putFloat(8, 1e30f);
        IntBuffer words = labeller.index();
        Bytes index = new Bytes(words.capacity() * Integer.BYTES);
        index.memory().asIntBuffer().put(words);
        Bytes labels = new Bytes(POINTS * Labeller.LABEL_BYTES);
        Bytes counts = new Bytes(labeller.bins() * Integer.BYTES);
        Bytes pixels = new Bytes(Picture.PIXELS * Integer.BYTES);
        Labeller.Buffers buffers = new Labeller.Buffers(points, labels, index, counts);
        Pan pan = Pan.ofFrame(5, atlas.bounds());
        Stream.concat(
                        labeller.commands(buffers, POINTS, pan).stream(),
                        Picture.of(atlas.bounds()).commands(buffers, pixels, POINTS, 100, pan).stream())
                .filter(Command.Launch.class::isInstance)
                .map(Command.Launch.class::cast)
                .forEach(device);
        return List.of(labels.memory(), counts.memory(), pixels.memory());
    }

    private static void interpret(Command.Launch launch, int warp, Map<String, String> macros) {
        List<KernelLaunch.Argument> arguments = launch.arguments().stream()
                .<KernelLaunch.Argument>map(argument -> {
                    if (argument instanceof Argument.Memory memory) {
                        return new KernelLaunch.Argument.Buffer(((Bytes) memory.buffer()).memory());
                    }
                    return new KernelLaunch.Argument.Value(
                            argument instanceof Argument.Int whole
                                    ? List.of(whole.value())
                                    : List.of(((Argument.Real) argument).value()));
                })
                .toList();
        KernelLaunch.Range range = KernelLaunch.Range.of((launch.items() + GROUP - 1) / GROUP * GROUP, GROUP, warp);
        KernelProgram.compile(new Source("bundled.cl", launch.kernel().source()), macros)
                .launch(launch.kernel().function(), arguments, range, Observer.NONE)
                .run();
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
                return (Bytes) ((Argument.Memory) arguments.next()).buffer();
            }
        });
    }
}
