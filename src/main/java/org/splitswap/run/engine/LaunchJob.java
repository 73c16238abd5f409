package org.splitswap.run.engine;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.device.DeviceLaunch;

/** Runs and times a launch on a real device. Its buffers cross as plain bytes. */
public record LaunchJob(Launch launch) implements DeviceJob<LaunchJob.Result> {
    private static final CellType BYTE = CellType.of(Scalar.UCHAR);

    private enum ArgumentKind {
        BUFFER,
        LOCAL,
        VALUE
    }

    /** The kernel's time, and the buffers that it may have written. */
    public record Result(Timings.Median time, Map<String, Cells> buffers) {}

    public static LaunchJob read(DataInputStream in) throws IOException {
        return new LaunchJob(new Launch(
                new Source(Wire.readText(in), Wire.readText(in)),
                Wire.readMap(Wire::readText, in),
                Wire.readText(in),
                new KernelLaunch.Range(
                        in.readInt(), in.readInt(), in.readInt(), in.readInt(), in.readInt(), in.readInt()),
                Wire.readList(LaunchJob::readArgument, in)));
    }

    @Override
    public Result runOn(Backend backend, Progress progress) {
        progress.report("Building the kernel", Progress.UNKNOWN);
        try (Device device = backend.open();
                DeviceLaunch loaded = new DeviceLaunch(launch, device)) {
            progress.report("Timing the kernel", Progress.UNKNOWN);
            return new Result(Timings.warmMedian(loaded::run), loaded.results());
        }
    }

    @Override
    public Optional<UsersKernel> usersKernel() {
        return Optional.of(new UsersKernel(false));
    }

    @Override
    public void write(DataOutputStream out) throws IOException {
        Wire.writeText(launch.source().name(), out);
        Wire.writeText(launch.source().text(), out);
        Wire.writeMap(launch.macros(), Wire::writeText, out);
        Wire.writeText(launch.kernel(), out);
        KernelLaunch.Range range = launch.range();
        for (int size : List.of(
                range.dimensions(), range.globalX(), range.globalY(), range.localX(), range.localY(), range.warp())) {
            out.writeInt(size);
        }
        Wire.writeList(launch.arguments(), LaunchJob::writeArgument, out);
    }

    @Override
    public void writeResult(Result result, DataOutputStream out) throws IOException {
        out.writeLong(result.time().nanos());
        out.writeInt(result.time().runs());
        Wire.writeMap(result.buffers(), LaunchJob::writeCells, out);
    }

    @Override
    public Result readResult(DataInputStream in) throws IOException {
        return new Result(new Timings.Median(in.readLong(), in.readInt()), Wire.readMap(LaunchJob::readCells, in));
    }

    private static void writeArgument(LaunchArgument argument, DataOutputStream out) throws IOException {
        Wire.writeText(argument.name(), out);
        if (argument instanceof LaunchArgument.Local local) {
            out.writeUTF(ArgumentKind.LOCAL.name());
            out.writeInt(local.count() * local.type().bytes());
        } else if (argument instanceof LaunchArgument.Buffer buffer) {
            out.writeUTF(ArgumentKind.BUFFER.name());
            writeCells(buffer.cells(), out);
        } else {
            out.writeUTF(ArgumentKind.VALUE.name());
            writeCells(((LaunchArgument.Value) argument).cell(), out);
        }
    }

    private static LaunchArgument readArgument(DataInputStream in) throws IOException {
        String name = Wire.readText(in);
        return switch (ArgumentKind.valueOf(in.readUTF())) {
            case BUFFER -> new LaunchArgument.Buffer(name, readCells(in));
            case LOCAL -> new LaunchArgument.Local(name, BYTE, in.readInt());
            case VALUE -> new LaunchArgument.Value(name, readCells(in));
        };
    }

    private static void writeCells(Cells cells, DataOutputStream out) throws IOException {
        Wire.writeBytes(cells.toArray(), out);
    }

    private static Cells readCells(DataInputStream in) throws IOException {
        return Cells.copyOf(BYTE, ByteBuffer.wrap(Wire.readBytes(in)));
    }
}
