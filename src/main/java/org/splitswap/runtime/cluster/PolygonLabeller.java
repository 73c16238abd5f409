package org.splitswap.runtime.cluster;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CellIndex;

/** {@code kernels/polygons.cl} and its twin: a point's label is the first feature that contains it. */
final class PolygonLabeller implements Labeller {
    /** As in the kernel. On a CPU the first work-item of a group takes the points of all. */
    private static final int POINTS_PER_ITEM = 2;

    /** A group keeps its place on a GPU until its slowest warp has ended, so small groups leave fewer places idle. */
    private static final int GROUP_SIZE = 128;

    private static final Kernel KERNEL = Kernel.load(
                    "polygons.cl",
                    "polygons",
                    Twins.labelling(
                            POINTS_PER_ITEM,
                            call -> new CellIndex(
                                    call.nextMemory().all().asIntBuffer(),
                                    call.nextFloat(),
                                    call.nextInt(),
                                    call.nextInt())::label))
            .inGroupsOf(GROUP_SIZE);

    private final CellIndex index;
    private final int bins;

    PolygonLabeller(Atlas atlas) {
        index = atlas.index();
        bins = atlas.names().size() + 1;
    }

    @Override
    public int label(float x, float y) {
        return index.label(x, y);
    }

    @Override
    public List<Kernel> kernels() {
        return List.of(KERNEL, Counting.KERNEL);
    }

    @Override
    public IntBuffer index() {
        return index.words().duplicate();
    }

    @Override
    public int pointsPerItem() {
        return POINTS_PER_ITEM;
    }

    @Override
    public int bins() {
        return bins;
    }

    @Override
    public List<Command> commands(Buffers buffers, int count, Pan pan) {
        List<Argument> arguments = Twins.arguments(
                buffers,
                count,
                pan,
                new Argument.Memory(requireNonNull(buffers.index())),
                new Argument.Real(index.cellsPerUnit()),
                new Argument.Int(index.columns()),
                new Argument.Int(index.rows()));
        Command label = new Command.Launch(KERNEL, arguments, (count + POINTS_PER_ITEM - 1) / POINTS_PER_ITEM);
        return Stream.concat(Stream.of(label), Counting.commands(buffers, count, bins).stream())
                .toList();
    }

    @Override
    public long modelNanos(int count) {
        return CostTable.POLYGONS_POINT.nanosFor(count);
    }
}
