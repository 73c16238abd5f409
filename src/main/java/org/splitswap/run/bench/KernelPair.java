package org.splitswap.run.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.tree.ProgramFunction;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;
import org.splitswap.runtime.simt.LaunchParameter;
import org.splitswap.runtime.simt.device.BufferComparison;
import org.splitswap.runtime.simt.device.DeviceLaunch;

/** The exercises whose solution is meant to be faster than their starter, each with a launch that is large enough to show it. */
public enum KernelPair {
    STRUCT_OF_ARRAYS,
    COALESCE,
    DIVERGENCE,
    COUNT_LOCALLY,
    BOUNDING_BOX,
    BANK_CONFLICTS;

    private static final int GROUP = 256;
    private static final int FIELDS = 8;
    private static final int DEPOTS = 256;
    private static final int LABELS = 16;
    private static final int TILE = 32;

    /** An exercise's two kernels. */
    public record Texts(String starter, String solution) {}

    /** How long each took, and how many numbers of their outputs differ. */
    public record Result(long starterNanos, long solutionNanos, long differing) {
        /** Above 1 where the solution is the faster. */
        public double ratio() {
            return (double) starterNanos / Math.max(1, solutionNanos);
        }
    }

    /** The exercise's name. */
    public String exercise() {
        return Keywords.of(this);
    }

    /** {@code size} is a power of two, of at least 4,096. */
    Result measure(Texts texts, int size, Device device) {
        Launch starter = launch(new Source(exercise(), texts.starter()), size);
        Launch solution = new Launch(
                new Source(exercise(), texts.solution()),
                Map.of(),
                starter.kernel(),
                starter.range(),
                starter.arguments());
        try (DeviceLaunch slow = new DeviceLaunch(starter, device);
                DeviceLaunch fast = new DeviceLaunch(solution, device)) {
            long[] nanos = Timings.medians(2, 11, slow::run, fast::run);
            return new Result(
                    nanos[0],
                    nanos[1],
                    BufferComparison.of(slow.results(), fast.results()).differing());
        }
    }

    private Launch launch(Source source, int size) {
        ProgramFunction kernel =
                KernelProgram.compile(source, Map.of()).kernels().get(0);
        Arguments given = new Arguments(LaunchParameter.of(kernel));
        KernelLaunch.Range range =
                switch (this) {
                    case STRUCT_OF_ARRAYS -> {
                        given.buffer(FIELDS * size, KernelPair::degrees)
                                .buffer(FIELDS * size, i -> degrees(i % size * FIELDS + i / size))
                                .zeros(size)
                                .value(size);
                        yield KernelLaunch.Range.of(size, GROUP, TILE);
                    }
                    case COALESCE -> {
                        given.buffer(4 * size, KernelPair::degrees)
                                .zeros(4 * size)
                                .value(4 * size);
                        yield KernelLaunch.Range.of(size / 2, GROUP, TILE);
                    }
                    case DIVERGENCE -> {
                        given.buffer(size / 4, KernelPair::degrees)
                                .zeros(size / 4)
                                .value(size / 4)
                                .buffer(DEPOTS, i -> -Math.abs(degrees(-i)))
                                .buffer(DEPOTS, i -> Math.abs(degrees(size + i)))
                                .value(DEPOTS);
                        yield KernelLaunch.Range.of(size / 4, GROUP, TILE);
                    }
                    case COUNT_LOCALLY -> {
                        given.buffer(size, i -> Math.floorMod(scatter(i), LABELS))
                                .zeros(LABELS)
                                .value(size);
                        yield KernelLaunch.Range.of(size, 64, TILE);
                    }
                    case BOUNDING_BOX -> {
                        given.buffer(size, KernelPair::degrees)
                                .zeros(size / GROUP)
                                .value(size)
                                .local(GROUP);
                        yield KernelLaunch.Range.of(size, GROUP, TILE);
                    }
                    case BANK_CONFLICTS -> {
                        int width = Integer.highestOneBit((int) Math.sqrt(4.0 * size));
                        int height = 4 * size / width;
                        given.buffer(4 * size, i -> i)
                                .zeros(4 * size)
                                .value(width)
                                .value(height);
                        yield new KernelLaunch.Range(2, width, height / 4, TILE, TILE / 4, TILE);
                    }
                };
        return new Launch(source, Map.of(), kernel.name(), range, given.list);
    }

    private static int scatter(int index) {
        return new SplittableRandom(index).nextInt();
    }

    /** From -90 to 90. */
    private static float degrees(int index) {
        return scatter(index) * (90f / Integer.MAX_VALUE);
    }

    /** Arguments in the order of the parameters, which give their names and types. */
    private static final class Arguments {
        final List<LaunchArgument> list = new ArrayList<>();
        private final List<LaunchParameter> parameters;

        Arguments(List<LaunchParameter> parameters) {
            this.parameters = parameters;
        }

        Arguments buffer(int cells, IntFunction<Number> numbers) {
            LaunchParameter next = parameters.get(list.size());
            list.add(new LaunchArgument.Buffer(next.name(), Cells.filled(next.type(), cells, numbers)));
            return this;
        }

        Arguments zeros(int cells) {
            return buffer(cells, any -> 0);
        }

        Arguments local(int cells) {
            LaunchParameter next = parameters.get(list.size());
            list.add(new LaunchArgument.Local(next.name(), next.type(), cells));
            return this;
        }

        Arguments value(int number) {
            LaunchParameter next = parameters.get(list.size());
            list.add(new LaunchArgument.Value(next.name(), Cells.of(next.type(), List.of(number))));
            return this;
        }
    }
}
