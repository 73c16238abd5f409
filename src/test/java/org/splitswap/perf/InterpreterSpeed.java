package org.splitswap.perf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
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
 * starting, compiling and reading the buffers. The interpreter has one thread, and its time leaves out nothing: its CPU
 * time is the whole JVM's, with the compiler and the collector. CPU times come from Linux's {@code /proc}.
 */
public final class InterpreterSpeed {
    private static final int GROUP = 256;
    private static final int WARP = 32;
    private static final int ROUNDS = 5;
    /** Where {@code /proc/self/stat} has the user time of this process, and of its children. The system time follows each. */
    private static final int OWN_TICKS = 13;

    private static final int CHILDREN_TICKS = 15;
    private static final double TICKS_PER_SECOND = 100;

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

    private record Seconds(double elapsed, double cpu) {
        static Seconds now(int field) throws IOException {
            String[] stat = Files.readString(Path.of("/proc/self/stat")).split(" ", -1);
            return new Seconds(
                    System.nanoTime() / 1e9,
                    (Long.parseLong(stat[field]) + Long.parseLong(stat[field + 1])) / TICKS_PER_SECOND);
        }

        Seconds minus(Seconds other) {
            return new Seconds(elapsed - other.elapsed, cpu - other.cpu);
        }
    }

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
        List<Seconds> ours = new ArrayList<>();
        List<Seconds> theirs = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            Seconds start = Seconds.now(OWN_TICKS);
            LaunchResult result = LaunchRunner.run(launch);
            ours.add(Seconds.now(OWN_TICKS).minus(start));
            if (!result.problems().isEmpty()) {
                throw new IllegalStateException(result.problems().toString());
            }
            theirs.add(inOclgrind(launch, folder).minus(inOclgrind(oneGroup, folder)));
        }
        System.out.printf(Locale.ROOT, "%s, %,d work-items%n", launch.kernel(), range.globalX() * range.globalY());
        print("elapsed", ours, theirs, Seconds::elapsed);
        print("CPU", ours, theirs, Seconds::cpu);
    }

    private static Seconds inOclgrind(Launch launch, Path folder) throws IOException, InterruptedException {
        Path description = Oclgrind.describe(launch, folder);
        Seconds start = Seconds.now(CHILDREN_TICKS);
        String log = Oclgrind.run(description);
        if (!log.isBlank()) {
            throw new IllegalStateException(log);
        }
        return Seconds.now(CHILDREN_TICKS).minus(start);
    }

    private static void print(String clock, List<Seconds> ours, List<Seconds> theirs, ToDoubleFunction<Seconds> time) {
        double own = ours.stream().mapToDouble(time).sorted().toArray()[ROUNDS / 2];
        double other = theirs.stream().mapToDouble(time).sorted().toArray()[ROUNDS / 2];
        double first = time.applyAsDouble(ours.get(0));
        System.out.printf(
                Locale.ROOT,
                "  %-7s  ours %.2f s (first %.2f s); Oclgrind %.2f s; ratio %.1f (first %.1f)%n",
                clock,
                own,
                first,
                other,
                other / own,
                other / first);
    }
}
