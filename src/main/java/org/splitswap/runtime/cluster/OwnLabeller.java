package org.splitswap.runtime.cluster;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.LaunchParameter;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LaunchRunner;
import org.splitswap.runtime.simt.Problem;

/** A user's own kernel as the pipeline runs it, with one work-item for each point. Its twin is the interpreter. Any thread may use it. */
public final class OwnLabeller implements Labeller {
    /** NVIDIA's. */
    public static final int WARP = 32;

    /** Room for a sample at every pan of the path, both whole and in parts. */
    private static final int POINTS_REMEMBERED = 1_000_000;

    private record Input(Cells points, Pan pan) {}

    private final OwnKernel own;
    private final Kernel kernel;
    private final Optional<KernelCheck> check;
    private final Map<Input, LaunchResult> remembered = new HashMap<>();
    private int pointsRemembered;

    /** {@code check} is absent until the interpreter has tried the kernel. */
    public OwnLabeller(OwnKernel own, String function, Optional<KernelCheck> check) {
        this.own = own;
        this.check = check;
        kernel = new Kernel(function, own.text(), this::twin, true);
    }

    public OwnKernel own() {
        return own;
    }

    public String function() {
        return kernel.function();
    }

    public Optional<KernelCheck> check() {
        return check;
    }

    /** The same, with what a check found and with the labels that it has computed. */
    public synchronized OwnLabeller checked(KernelCheck found) {
        OwnLabeller checked = new OwnLabeller(own, function(), Optional.of(found));
        checked.remembered.putAll(remembered);
        checked.pointsRemembered = pointsRemembered;
        return checked;
    }

    @Override
    public List<Kernel> kernels() {
        return List.of(kernel);
    }

    @Override
    public List<Command> commands(Buffers buffers, int count, Pan pan) {
        return List.of(new Command.Launch(kernel, Twins.arguments(buffers, count, pan), count));
    }

    @Override
    public int label(float x, float y) {
        return labels(FloatBuffer.wrap(new float[] {x, y}), Pan.NONE).get(0);
    }

    @Override
    public IntBuffer labels(FloatBuffer xy, Pan pan) {
        IntBuffer labels = labelsOf(result(xy, pan));
        return IntBuffer.allocate(labels.capacity()).put(labels).flip();
    }

    @Override
    public long modelNanos(int count) {
        return CostTable.WARP_STATEMENT.nanosFor(
                Math.round(count * check.map(KernelCheck::statementsPerPoint).orElse(0.0)));
    }

    /** The interpreter's launch on these points alone, with labels that start at 0. */
    synchronized LaunchResult result(FloatBuffer xy, Pan pan) {
        Input input = new Input(cellsOf(xy), pan);
        LaunchResult result = remembered.get(input);
        if (result == null) {
            result = interpret(xy, pan, 0, LaunchObserver.NONE);
            if (pointsRemembered > POINTS_REMEMBERED) {
                remembered.clear();
                pointsRemembered = 0;
            }
            remembered.put(input, result);
            pointsRemembered += input.points().count();
        }
        return result;
    }

    LaunchResult interpret(FloatBuffer xy, Pan pan, int oldLabel, LaunchObserver observer) {
        int count = xy.capacity() / 2;
        List<LaunchParameter> parameters =
                LaunchParameter.of(KernelProgram.compile(own.source(), Map.of()).kernel(function()));
        Launch launch = new Launch(
                own.source(),
                Map.of(),
                function(),
                range(count, groupSize()),
                List.of(
                        new LaunchArgument.Buffer(parameters.get(0).name(), cellsOf(xy)),
                        new LaunchArgument.Buffer(
                                parameters.get(1).name(), Cells.filled(CellType.INT, count, any -> oldLabel)),
                        value(parameters.get(2), count),
                        value(parameters.get(3), pan.x()),
                        value(parameters.get(4), pan.y())));
        return LaunchRunner.run(launch, LaunchRunner.Groups.all(launch), observer, Progress.NONE);
    }

    /** The whole groups that a device runs for so many work-items. */
    public static KernelLaunch.Range range(int items, int groupSize) {
        return KernelLaunch.Range.of((items + groupSize - 1) / groupSize * groupSize, groupSize, WARP);
    }

    static IntBuffer labelsOf(LaunchResult result) {
        return List.copyOf(result.buffers().values()).get(1).bytes().asIntBuffer();
    }

    /** A kernel that never ends has no labels and no time, so there is no run to show. */
    LaunchResult requireEnd(LaunchResult result) {
        if (!result.finished()) {
            Problem stop = result.problems().get(result.problems().size() - 1);
            String line = own.text().lines().skip(stop.line() - 1).findFirst().orElse("");
            throw new SourceException(
                    own.source().name(),
                    stop.line(),
                    line.length() - line.stripLeading().length() + 1,
                    line.strip().length(),
                    "work-item %s: %s. Such a kernel could hang a device, so the pipeline does not run"
                            .formatted(stop.item(), stop.reason()));
        }
        return result;
    }

    private void twin(Kernel.Call call) {
        Kernel.View pointMemory = call.nextMemory();
        Kernel.View labelMemory = call.nextMemory();
        int count = call.nextInt();
        Pan pan = new Pan(call.nextFloat(), call.nextFloat());
        IntBuffer given = labelsOf(
                requireEnd(result(pointMemory.first((long) count * POINT_BYTES).asFloatBuffer(), pan)));
        IntBuffer labels = labelMemory.first((long) count * LABEL_BYTES).asIntBuffer();
        call.items(count).forEach(i -> labels.put(i, given.get(i)));
    }

    private static Cells cellsOf(FloatBuffer xy) {
        ByteBuffer bytes = ByteBuffer.allocate(xy.capacity() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(0, xy, 0, xy.capacity());
        return Cells.copyOf(CellType.of(org.splitswap.runtime.lang.tree.Type.of(Scalar.FLOAT, 2)), bytes);
    }

    private static LaunchArgument value(LaunchParameter parameter, Number number) {
        return new LaunchArgument.Value(parameter.name(), Cells.of(parameter.type(), List.of(number)));
    }
}
