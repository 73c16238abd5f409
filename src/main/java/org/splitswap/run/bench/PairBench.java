package org.splitswap.run.bench;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Wire;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;

/**
 * Times the starter of some exercises against their solution, on whichever device it is given.
 *
 * @param points to how many the launches are scaled; without a number, 16 million on a GPU and one million on a CPU device
 * @param texts by the exercise's name, which is that of a {@link KernelPair}
 */
public record PairBench(OptionalInt points, Map<String, KernelPair.Texts> texts)
        implements DeviceJob<PairBench.Result> {
    /** The fewest that fill every pair's work-groups. */
    private static final int FEWEST_POINTS = 1 << 12;

    /** At 4 bytes each, these are more than the 50M of cache in an H100. */
    private static final int GPU_POINTS = 1 << 24;

    private static final int CPU_POINTS = 1 << 20;

    /** What the largest pair takes for each point, in the heap and on the device, with room to spare. */
    private static final int BYTES_A_POINT = 256;

    /** What was measured, by the exercise's name. */
    public record Result(DeviceInfo device, int points, Map<String, KernelPair.Result> pairs) {
        /** Whether both kernels of each pair gave the same. */
        public boolean isRight() {
            return pairs.values().stream().allMatch(pair -> pair.differing() == 0);
        }
    }

    public static PairBench read(DataInputStream in) throws IOException {
        int points = in.readInt();
        return new PairBench(
                points == 0 ? OptionalInt.empty() : OptionalInt.of(points),
                Wire.readMap(from -> new KernelPair.Texts(Wire.readText(from), Wire.readText(from)), in));
    }

    @Override
    public Result runOn(Backend backend, Progress progress) {
        BenchJob.requireMeasured(backend);
        try (Device device = backend.open()) {
            int size = size(device.info());
            Map<String, KernelPair.Result> pairs = new LinkedHashMap<>();
            texts.forEach((exercise, both) -> {
                progress.report("Timing " + exercise, (double) pairs.size() / texts.size());
                pairs.put(
                        exercise,
                        Keywords.parse(exercise, "pair", KernelPair.class).measure(both, size, device));
            });
            return new Result(device.info(), size, pairs);
        }
    }

    /** The points, rounded up to a power of two, as far as there is memory for them. */
    private int size(DeviceInfo device) {
        long room = Math.min(Runtime.getRuntime().maxMemory(), device.memoryBytes()) / BYTES_A_POINT;
        long wanted =
                Sizes.ceilPowerOfTwo(points.orElse(device.kind() == DeviceInfo.Kind.GPU ? GPU_POINTS : CPU_POINTS));
        return (int) Math.max(FEWEST_POINTS, Math.min(wanted, Math.min(GPU_POINTS, Long.highestOneBit(room))));
    }

    @Override
    public void write(DataOutputStream out) throws IOException {
        out.writeInt(points.orElse(0));
        Wire.writeMap(
                texts,
                (both, to) -> {
                    Wire.writeText(both.starter(), to);
                    Wire.writeText(both.solution(), to);
                },
                out);
    }

    @Override
    public void writeResult(Result result, DataOutputStream out) throws IOException {
        Wire.writeDevice(result.device(), out);
        out.writeInt(result.points());
        Wire.writeMap(
                result.pairs(),
                (pair, to) -> {
                    to.writeLong(pair.starterNanos());
                    to.writeLong(pair.solutionNanos());
                    to.writeLong(pair.differing());
                },
                out);
    }

    @Override
    public Result readResult(DataInputStream in) throws IOException {
        return new Result(
                Wire.readDevice(in),
                in.readInt(),
                Wire.readMap(from -> new KernelPair.Result(from.readLong(), from.readLong(), from.readLong()), in));
    }
}
