package org.splitswap.perf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.simt.BundledFrame;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LaunchRunner;
import org.splitswap.runtime.simt.Oclgrind;
import org.splitswap.runtime.simt.TestLaunches;

/**
 * The interpreter, with every check and count on, against {@code oclgrind --data-races} on the same launches. The goal
 * is three times as fast. Oclgrind has all the cores, and its time leaves out that of a launch of one group, which is
 * starting, compiling and reading the buffers. The interpreter has one thread, and its time leaves out nothing.
 */
public final class InterpreterSpeed {
    private static final int GROUP = 256;
    private static final int WARP = 32;
    private static final int ROUNDS = 3;

    private static final String KERNELS = """
        __kernel void scan(__global const int *in, __global int *out, __local int *sums) {
            int me = get_local_id(0);
            sums[me] = in[get_global_id(0)];
            for (int step = 1; step < get_local_size(0); step *= 2) {
                barrier(CLK_LOCAL_MEM_FENCE);
                int earlier = me >= step ? sums[me - step] : 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                sums[me] += earlier;
            }
            out[get_global_id(0)] = sums[me];
        }

        __kernel void transpose(__global const float *in, __global float *out, int n) {
            __local float tile[16][17];
            int x = get_local_id(0), y = get_local_id(1);
            tile[y][x] = in[get_global_id(1) * n + get_global_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            out[(get_group_id(0) * 16 + y) * n + get_group_id(1) * 16 + x] = tile[x][y];
        }
        """;

    private InterpreterSpeed() {}

    /** Takes a folder for Oclgrind's input, or else uses one in {@code target}. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(
                Path.of(args.length > 0 ? args[0] : "target/interpreter-speed").toAbsolutePath());
        List<Command.Launch> frame = new ArrayList<>();
        BundledFrame.run(KernelKind.POLYGONS, 1 << 17, frame::add);
        System.out.printf(
                "%s cores; the median of %s rounds, and the interpreter's first%n",
                Runtime.getRuntime().availableProcessors(), ROUNDS);
        compare(TestLaunches.of(KERNELS, "scan 131072/256 in=131072 out=131072 sums=256", WARP), folder);
        compare(TestLaunches.of(KERNELS, "transpose 768x768/16x16 in=589824 out=589824 n=768", WARP), folder);
        compare(BundledFrame.launchOf(frame.get(0), GROUP, WARP, Map.of()), folder);
    }

    private static void compare(Launch launch, Path folder) throws IOException, InterruptedException {
        KernelLaunch.Range range = launch.range();
        Launch oneGroup = new Launch(
                launch.source(),
                launch.macros(),
                launch.kernel(),
                new KernelLaunch.Range(
                        range.dimensions(), range.localX(), range.localY(), range.localX(), range.localY(), WARP),
                launch.arguments());
        double[] ours = new double[ROUNDS];
        double[] theirs = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            LaunchResult result = LaunchRunner.run(launch);
            ours[round] = (System.nanoTime() - start) / 1e9;
            if (!result.problems().isEmpty()) {
                throw new IllegalStateException(result.problems().toString());
            }
            theirs[round] = oclgrindSeconds(launch, folder) - oclgrindSeconds(oneGroup, folder);
        }
        System.out.printf(
                Locale.ROOT,
                "%s, %,d work-items: %.2f s (first %.2f s); Oclgrind %.2f s; ratio %.1f (first %.1f)%n",
                launch.kernel(),
                range.globalX() * range.globalY(),
                median(ours),
                ours[0],
                median(theirs),
                median(theirs) / median(ours),
                median(theirs) / ours[0]);
    }

    private static double oclgrindSeconds(Launch launch, Path folder) throws IOException, InterruptedException {
        Path description = Oclgrind.describe(launch, folder);
        long start = System.nanoTime();
        String log = Oclgrind.run(description);
        if (!log.isBlank()) {
            throw new IllegalStateException(log);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(double[] seconds) {
        return DoubleStream.of(seconds).sorted().toArray()[seconds.length / 2];
    }
}
