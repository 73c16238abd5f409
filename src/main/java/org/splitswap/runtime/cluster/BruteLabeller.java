package org.splitswap.runtime.cluster;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.Limits;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.EdgeList;

/** {@code kernels/brute.cl} and its twin: the answer of {@link PolygonLabeller}, by testing every edge. */
final class BruteLabeller implements Labeller {
    private static final Kernel KERNEL = Kernel.load(
            "brute.cl",
            "polygons_brute",
            Twins.labelling(call -> new EdgeList(call.nextMemory().all().asIntBuffer(), call.nextInt())::label));

    /**
     * A launch may test this many edges at the very worst, which a laptop's GPU does well within a second. After about two,
     * its display watchdog would reset it.
     */
    private static final long EDGE_TESTS_A_LAUNCH = 4_000_000_000L;

    /** Pieces are whole work-groups, so that none overlaps the next. */
    private static final int PIECE_MULTIPLE = 1024;

    private final Atlas atlas;
    private final EdgeList edges;

    BruteLabeller(Atlas atlas) {
        this.atlas = atlas;
        edges = EdgeList.of(atlas);
    }

    /** By the cell index, which is far quicker, and makes every check of this kernel a check of that too. */
    @Override
    public int label(float x, float y) {
        return atlas.index().label(x, y);
    }

    @Override
    public List<Kernel> kernels() {
        return List.of(KERNEL, Counting.KERNEL);
    }

    @Override
    public IntBuffer index() {
        return edges.words().duplicate();
    }

    @Override
    public int bins() {
        return atlas.names().size() + 1;
    }

    @Override
    public List<Command> commands(Buffers buffers, int count, Pan pan) {
        List<Argument> arguments = Twins.arguments(
                buffers,
                count,
                pan,
                new Argument.Memory(requireNonNull(buffers.index())),
                new Argument.Int(edges.polygons()));
        int piece = (int) Math.max(
                PIECE_MULTIPLE, Math.min(Limits.POINTS, EDGE_TESTS_A_LAUNCH / edges.records()) & -PIECE_MULTIPLE);
        List<Command> commands = new ArrayList<>();
        for (int first = 0; first < count; first += piece) {
            commands.add(new Command.Launch(KERNEL, arguments, first, Math.min(piece, count - first)));
        }
        commands.addAll(Counting.commands(buffers, count, bins()));
        return commands;
    }

    @Override
    public long modelNanos(int count) {
        return CostTable.BRUTE_POINT.nanosFor(count);
    }
}
