package org.splitswap.runtime.simt;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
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
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.Source;

/** The launches of one frame of the real pipeline, on the heap. */
public final class BundledFrame {
    /** Memory that a command and a kernel's twin can both use. */
    public record Bytes(ByteBuffer memory) implements Buffer, Kernel.View {
        Bytes(int count) {
            this(ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN));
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

    private BundledFrame() {}

    /** Hands each launch to the device in turn, and returns the labels, the counts and the picture. */
    public static List<ByteBuffer> run(KernelKind kind, int count, Consumer<Command.Launch> device) {
        Atlas atlas = Atlas.world();
        Labeller labeller = kind.on(atlas);
        Bytes points = new Bytes(count * Labeller.POINT_BYTES);
        new CityPoints(count).writeLocal(atlas.bounds(), points.memory().asFloatBuffer());
        points.memory().putFloat(0, Float.NaN).putFloat(8, 1e30f);
        IntBuffer words = labeller.index();
        Bytes index = new Bytes(words.capacity() * Integer.BYTES);
        index.memory().asIntBuffer().put(words);
        Bytes labels = new Bytes(count * Labeller.LABEL_BYTES);
        Bytes counts = new Bytes(labeller.bins() * Integer.BYTES);
        Bytes pixels = new Bytes(Picture.PIXELS * Integer.BYTES);
        Labeller.Buffers buffers = new Labeller.Buffers(points, labels, index, counts);
        Pan pan = Pan.ofFrame(5, atlas.bounds());
        Stream.concat(
                        labeller.commands(buffers, count, pan).stream(),
                        Picture.of(atlas.bounds()).commands(buffers, pixels, count, 100, pan).stream())
                .filter(Command.Launch.class::isInstance)
                .map(Command.Launch.class::cast)
                .forEach(device);
        return List.of(labels.memory(), counts.memory(), pixels.memory());
    }

    /** With the buffers as they are now. */
    public static Launch launchOf(Command.Launch command, int group, int warp, Map<String, String> macros) {
        Source source = new Source("bundled.cl", command.kernel().source());
        List<LaunchParameter> parameters = LaunchParameter.of(
                KernelProgram.compile(source, macros).kernel(command.kernel().function()));
        List<LaunchArgument> arguments = new ArrayList<>();
        for (Argument argument : command.arguments()) {
            LaunchParameter parameter = parameters.get(arguments.size());
            if (argument instanceof Argument.Memory memory) {
                arguments.add(new LaunchArgument.Buffer(
                        parameter.name(), Cells.copyOf(parameter.type(), ((Bytes) memory.buffer()).memory())));
            } else {
                List<Number> value = argument instanceof Argument.Int whole
                        ? List.of(whole.value())
                        : List.of(((Argument.Real) argument).value());
                arguments.add(new LaunchArgument.Value(parameter.name(), Cells.of(parameter.type(), value)));
            }
        }
        return new Launch(
                source,
                macros,
                command.kernel().function(),
                KernelLaunch.Range.of((command.items() + group - 1) / group * group, group, warp),
                arguments);
    }

    /** Puts what a launch left into its command's buffers. */
    static void keep(Command.Launch command, LaunchResult result) {
        Iterator<Cells> buffers = result.buffers().values().iterator();
        for (Argument argument : command.arguments()) {
            if (argument instanceof Argument.Memory memory) {
                ((Bytes) memory.buffer()).memory().put(0, buffers.next().toArray());
            }
        }
    }
}
