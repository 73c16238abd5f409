package org.splitswap.run.into;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Search;
import org.splitswap.run.scenario.launch.ArgumentSpec;
import org.splitswap.run.scenario.launch.Fill;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.lang.tree.Var;
import org.splitswap.runtime.pipeline.map.Workload;

/**
 * A compute as a scenario's {@code launch}, with the arguments that its labeller gives a device.
 *
 * @param sampled whether the launch is of the sample by itself, and not of the compute's own points
 */
record ComputeLaunch(Compute compute, boolean sampled) {
    /** Points that no fill describes are written out, and a scenario should still be quick to save and to open. */
    private static final int MOST_LISTED = 100_000;

    /** The points, and the labels before and after; the points are copied once on their way. */
    private static final int HEAP_BYTES_A_POINT = 2 * (Labeller.POINT_BYTES + Labeller.LABEL_BYTES);

    /** It only marks where a buffer stands among the arguments. */
    private static final class Placeholder implements Buffer {
        @Override
        public long bytes() {
            return 0;
        }

        @Override
        public Buffer slice(long offset, long bytes) {
            return this;
        }

        @Override
        public void release() {}
    }

    /** Of the compute's own points, wherever they are at hand and there is room for them. */
    static ComputeLaunch of(Compute compute) {
        int count = compute.share().count();
        boolean atHand = compute.workload().points().count() == compute.points();
        boolean fits = isBundled(compute.workload())
                ? (long) count * HEAP_BYTES_A_POINT < Runtime.getRuntime().maxMemory() / 2
                : count <= MOST_LISTED;
        return new ComputeLaunch(compute, !(atHand && fits));
    }

    Points points() {
        return sampled
                ? compute.workload().sample()
                : compute.workload()
                        .points()
                        .range(compute.share().first(), compute.share().count());
    }

    /** Where one of all the points lies in this launch's buffer. Of a sample, it is the first from there on. */
    int placeOf(int point) {
        int size = points().count();
        return sampled
                ? Search.first(size, place -> Points.sampleIndex(place, size, compute.points()) >= point)
                : point - compute.share().first();
    }

    /** The reverse. */
    int pointAt(int place) {
        return sampled
                ? Points.sampleIndex(place, points().count(), compute.points())
                : compute.share().first() + place;
    }

    int groupSize() {
        return compute.workload().labeller().groupSize();
    }

    int pointsPerGroup() {
        return groupSize() * compute.workload().labeller().pointsPerItem();
    }

    /** The work-item that labels a place of the buffer. */
    int itemOf(int place) {
        return place / pointsPerGroup() * groupSize() + place % groupSize();
    }

    LaunchSpec spec() {
        int count = points().count();
        Labeller.Buffers buffers =
                new Labeller.Buffers(new Placeholder(), new Placeholder(), new Placeholder(), new Placeholder());
        List<Command.Launch> launches = compute.workload().labeller().commands(buffers, count, compute.pan()).stream()
                .filter(Command.Launch.class::isInstance)
                .map(Command.Launch.class::cast)
                .toList();
        Command.Launch first = launches.get(0);
        // A long kernel goes in pieces, whose work-items are numbered as those of one launch.
        int items = launches.stream()
                .filter(piece -> piece.kernel().equals(first.kernel()))
                .mapToInt(Command.Launch::items)
                .sum();
        LaunchSpec bare = new LaunchSpec(
                source(),
                Map.of(),
                Optional.of(first.kernel().function()),
                OwnLabeller.range(items, groupSize()),
                Map.of(),
                OptionalInt.empty(),
                OptionalInt.empty(),
                true);
        Map<String, ArgumentSpec> args = new LinkedHashMap<>();
        for (Var parameter : bare.function().parameters()) {
            args.put(parameter.name(), argument(first.arguments().get(args.size()), buffers));
        }
        return bare.withArgs(args);
    }

    private KernelSource source() {
        if (compute.kernel() instanceof OwnKernel own) {
            return new KernelSource.Inline(own.text());
        }
        return new KernelSource.Bundled(
                switch ((KernelKind) compute.kernel()) {
                    case GRID -> "grid";
                    case POLYGONS -> "polygons";
                    case POLYGONS_BRUTE -> "brute";
                });
    }

    private ArgumentSpec argument(Argument argument, Labeller.Buffers buffers) {
        if (argument instanceof Argument.Int number) {
            return new ArgumentSpec.Single((long) number.value());
        }
        if (argument instanceof Argument.Real number) {
            return new ArgumentSpec.Single(number.value());
        }
        Buffer buffer = ((Argument.Memory) argument).buffer();
        if (buffer.equals(buffers.labels())) {
            return new ArgumentSpec.Counted(points().count(), Fill.ZERO);
        }
        return buffer.equals(buffers.points()) ? pointsArgument() : indexArgument();
    }

    private ArgumentSpec pointsArgument() {
        Points points = points();
        if (isBundled(compute.workload()) && !sampled) {
            return new ArgumentSpec.Counted(
                    points.count(), Fill.cities(compute.share().first()));
        }
        FloatBuffer xy = FloatBuffer.allocate(2 * points.count());
        points.writeLocal(compute.workload().atlas().bounds(), xy);
        return new ArgumentSpec.Listed(
                IntStream.range(0, xy.capacity()).<Number>mapToObj(xy::get).toList(), 2);
    }

    private ArgumentSpec indexArgument() {
        IntBuffer words = compute.workload().labeller().index();
        if (!compute.workload().atlas().equals(Atlas.world())) {
            return new ArgumentSpec.Listed(
                    IntStream.range(0, words.capacity())
                            .<Number>mapToObj(i -> (long) words.get(i))
                            .toList(),
                    1);
        }
        // brute.cl reads its edges as int4.
        return compute.kernel() == KernelKind.POLYGONS
                ? new ArgumentSpec.Counted(words.capacity(), new Fill(Fill.Kind.CELL_INDEX, OptionalInt.empty()))
                : new ArgumentSpec.Counted(words.capacity() / 4, new Fill(Fill.Kind.EDGE_LIST, OptionalInt.empty()));
    }

    private static boolean isBundled(Workload workload) {
        return workload.points() instanceof CityPoints && workload.atlas().equals(Atlas.world());
    }
}
