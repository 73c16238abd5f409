package org.splitswap.runtime.cluster;

import java.util.List;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;

/** {@code kernels/grid.cl} and its twin: a point's label is its cell in a grid of squares over the map. */
record GridLabeller(float left, float bottom, float cellsPerUnit, int columns, int rows) implements Labeller {
    private static final int COLUMNS = 1024;

    /** Keeps the labels of an absurdly tall map within 32 bits. */
    private static final int MOST_ROWS = 1 << 20;

    private static final Kernel KERNEL = Kernel.load(
            "grid.cl",
            "grid",
            Twins.labelling(call -> new GridLabeller(
                    call.nextFloat(), call.nextFloat(), call.nextFloat(), call.nextInt(), call.nextInt())::label));

    static GridLabeller over(Bounds bounds) {
        double cellsPerUnit = COLUMNS / bounds.width();
        int rows = (int) Math.min(MOST_ROWS, Math.ceil(bounds.height() * cellsPerUnit));
        return new GridLabeller(
                bounds.localX(bounds.minX()), bounds.localY(bounds.minY()), (float) cellsPerUnit, COLUMNS, rows);
    }

    @Override
    public int label(float x, float y) {
        float column = (x - left) * cellsPerUnit;
        float row = (y - bottom) * cellsPerUnit;
        boolean inside = column >= 0 && column < columns && row >= 0 && row < rows;
        return inside ? ((int) row) * columns + (int) column : Atlas.OUTSIDE;
    }

    @Override
    public List<Kernel> kernels() {
        return List.of(KERNEL);
    }

    @Override
    public List<Command> commands(Buffers buffers, int count, Pan pan) {
        return List.of(new Command.Launch(
                KERNEL,
                Twins.arguments(
                        buffers,
                        count,
                        pan,
                        new Argument.Real(left),
                        new Argument.Real(bottom),
                        new Argument.Real(cellsPerUnit),
                        new Argument.Int(columns),
                        new Argument.Int(rows)),
                count));
    }

    @Override
    public long modelNanos(int count) {
        return CostTable.GRID_POINT.nanosFor(count);
    }
}
