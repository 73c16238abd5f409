package org.splitswap.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.device.Device;
import org.splitswap.device.DeviceInfo;
import org.splitswap.geo.Atlas;
import org.splitswap.geo.CityPoints;
import org.splitswap.geo.EvenPoints;
import org.splitswap.run.DeviceChoice;
import org.splitswap.run.Devices;
import org.splitswap.run.MapRecord;
import org.splitswap.run.Run;
import org.splitswap.run.Runner;
import org.splitswap.scenario.Scenario;
import org.splitswap.scenario.ScenarioReader;

/**
 * One run of the benchmark.
 *
 * @param nanos what was measured, by name
 * @param ratios what follows from that, by name
 */
public record Benchmark(
        DeviceInfo device,
        int points,
        int hostThreads,
        Map<String, Long> nanos,
        Map<String, Double> ratios,
        long checkedLabels,
        long wrongLabels,
        long labelsUnlikeJts) {
    private static final int GPU_POINTS = 10_000_000;
    private static final int CPU_POINTS = 1_000_000;
    private static final int GPU_FRAMES = 400;
    private static final int CPU_FRAMES = 60;

    private record Parts(
            DeviceInfo device,
            int points,
            DeviceBench.Kernels uniform,
            DeviceBench.Kernels cities,
            long transferNanos,
            AllocationBench allocation) {}

    /** With no number of points, a GPU gets ten million and a CPU device one million. */
    public static Benchmark measure(Devices devices, DeviceChoice wanted, OptionalInt points, Progress progress) {
        DeviceChoice choice = wanted.equals(DeviceChoice.AUTO)
                ? DeviceChoice.numbered(devices.all().indexOf(devices.preferred()))
                : wanted;
        Parts parts =
                devices.use(choice, device -> Optional.empty(), note -> {}, device -> parts(device, points, progress));
        Runner runner = new Runner(devices);
        Run one = runner.run(scenario(parts, 1), choice, progress);
        Run two = runner.run(scenario(parts, 2), choice, progress);
        progress.report("Labelling with JTS", Progress.UNKNOWN);
        JtsBench jts = JtsBench.measure(new CityPoints(parts.points()), Atlas.world());
        long period = two.timeline().stats().orElseThrow().periodNanos();

        Map<String, Long> nanos = new LinkedHashMap<>();
        Map<String, Double> ratios = new LinkedHashMap<>();
        BiFunction<String, Long, Double> noted = (name, time) -> (double) nanos.computeIfAbsent(name, absent -> time);
        ratios.put(
                "kernelOverGridUniform",
                noted.apply("polygonsUniform", parts.uniform().polygonsNanos())
                        / noted.apply("gridUniform", parts.uniform().gridNanos()));
        ratios.put(
                "kernelOverGridCities",
                noted.apply("polygonsCities", parts.cities().polygonsNanos())
                        / noted.apply("gridCities", parts.cities().gridNanos()));
        ratios.put(
                "periodOverTransfers",
                noted.apply("periodTwoSets", period) / noted.apply("transfers", parts.transferNanos()));
        ratios.put(
                "serialOverDouble",
                noted.apply("periodOneSet", one.timeline().stats().orElseThrow().periodNanos()) / period);
        ratios.put("jtsOverFrame", noted.apply("jts", jts.nanos()) / period);
        AllocationBench allocation = parts.allocation();
        ratios.put(
                "driverOverPool",
                (noted.apply("driverBuffer", allocation.driverNanos()) - noted.apply("touch", allocation.touchNanos()))
                        / noted.apply("poolBlock", allocation.poolNanos()));
        List<MapRecord> maps = List.of(one.map().orElseThrow(), two.map().orElseThrow());
        return new Benchmark(
                parts.device(),
                parts.points(),
                jts.threads(),
                nanos,
                ratios,
                4L * parts.points()
                        + maps.stream().mapToLong(MapRecord::checkedLabels).sum(),
                parts.uniform().wrongLabels()
                        + parts.cities().wrongLabels()
                        + maps.stream().mapToLong(MapRecord::wrongLabels).sum(),
                jts.otherLabels());
    }

    private static Parts parts(Device device, OptionalInt wanted, Progress progress) {
        if (!device.info().isMeasured()) {
            throw new BadInputException(
                    "the benchmark measures an OpenCL device, and the model's times are not measurements; 'splitswap devices' lists what there is");
        }
        int points = wanted.orElse(device.info().kind() == DeviceInfo.Kind.GPU ? GPU_POINTS : CPU_POINTS);
        Limits.requireHeap(
                points * (2L * Double.BYTES + Integer.BYTES) + 128 * Sizes.M,
                "labelling " + Counts.of(points, "point") + " with JTS");
        progress.report("Timing the kernels", Progress.UNKNOWN);
        DeviceBench bench = new DeviceBench(device, points);
        return new Parts(
                device.info(),
                points,
                bench.kernels(new EvenPoints(points, Atlas.world().bounds())),
                bench.kernels(new CityPoints(points)),
                bench.transferNanos(),
                AllocationBench.measure(device));
    }

    /** A scenario like any other, so that counts, render and tracing are all on. */
    private static Scenario scenario(Parts parts, int sets) {
        return ScenarioReader.parse(
                "pipeline: {points: %s, sets: %s, frames: %s}"
                        .formatted(
                                parts.points(),
                                sets,
                                parts.device().kind() == DeviceInfo.Kind.GPU ? GPU_FRAMES : CPU_FRAMES),
                Path.of("bench"));
    }
}
