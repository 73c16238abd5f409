package org.splitswap.run.scenario.launch;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;

/** The bytes that a pipeline gives its kernels on the bundled map, as the cells of a buffer of any type. */
final class PipelineData {
    private PipelineData() {}

    /** The generated points from the {@code first} on, counted from the map's centre. */
    static Cells cities(CellType type, int count, int first) {
        ByteBuffer bytes = bytes(type, count);
        int points = bytes.capacity() / Labeller.POINT_BYTES;
        new CityPoints(first + points)
                .range(first, points)
                .writeLocal(Atlas.world().bounds(), bytes.asFloatBuffer());
        return Cells.copyOf(type, bytes);
    }

    /** As much of a kernel's index as fits, and then zeros. */
    static Cells index(CellType type, int count, KernelKind kernel) {
        ByteBuffer bytes = bytes(type, count);
        IntBuffer index = kernel.on(Atlas.world()).index();
        bytes.asIntBuffer().put(0, index, 0, Math.min(index.capacity(), bytes.capacity() / Integer.BYTES));
        return Cells.copyOf(type, bytes);
    }

    private static ByteBuffer bytes(CellType type, int count) {
        return ByteBuffer.allocate(count * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    }
}
