package org.splitswap.run.bench;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Wire;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;

/** The benchmark, on whichever device it is given. With no number of points, a GPU gets ten million and a CPU device one million. */
public record BenchJob(OptionalInt points) implements DeviceJob<Benchmark> {
    private static final int GPU_POINTS = 10_000_000;
    private static final int CPU_POINTS = 1_000_000;

    public static BenchJob read(DataInputStream in) throws IOException {
        int points = in.readInt();
        return new BenchJob(points == 0 ? OptionalInt.empty() : OptionalInt.of(points));
    }

    @Override
    public Benchmark runOn(Backend backend, Progress progress) {
        requireMeasured(backend);
        Runner runner = new Runner(new Devices(new Hardware.InThisProcess(List.of(backend), List.of())));
        try (Device device = backend.open()) {
            return Benchmark.measure(
                    device,
                    points.orElse(device.info().kind() == DeviceInfo.Kind.GPU ? GPU_POINTS : CPU_POINTS),
                    scenario -> runner.run(scenario, DeviceChoice.numbered(0), Progress.NONE),
                    progress);
        }
    }

    static void requireMeasured(Backend backend) {
        if (!backend.info().isMeasured()) {
            throw new BadInputException(
                    "the benchmark measures an OpenCL device, and the model's times are not measurements; 'splitswap devices' lists what there is");
        }
    }

    @Override
    public void write(DataOutputStream out) throws IOException {
        out.writeInt(points.orElse(0));
    }

    @Override
    public void writeResult(Benchmark result, DataOutputStream out) throws IOException {
        Wire.writeMap(result.nanos(), (nanos, to) -> to.writeLong(nanos), out);
        Wire.writeDevice(result.device(), out);
        out.writeInt(result.points());
        out.writeInt(result.hostThreads());
        out.writeLong(result.checkedLabels());
        out.writeLong(result.wrongLabels());
        out.writeLong(result.labelsUnlikeJts());
    }

    @Override
    public Benchmark readResult(DataInputStream in) throws IOException {
        Map<String, Long> nanos = Wire.readMap(DataInputStream::readLong, in);
        return new Benchmark(
                Wire.readDevice(in), in.readInt(), in.readInt(), nanos, in.readLong(), in.readLong(), in.readLong());
    }
}
