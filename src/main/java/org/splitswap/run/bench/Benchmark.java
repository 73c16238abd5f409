package org.splitswap.run.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.EvenPoints;

/**
 * One run of the benchmark.
 *
 * @param nanos what was measured, by name
 */
public record Benchmark(
        DeviceInfo device,
        int points,
        int hostThreads,
        Map<String, Long> nanos,
        long checkedLabels,
        long wrongLabels,
        long labelsUnlikeJts) {

    /** A shared host's bus changes its speed from one second to the next, so transfers and pipelines take turns. */
    private static final int PIPELINE_ROUNDS = 5;

    /** Does a {@link BenchJob} or a {@link PairBench}. It never falls back to the model, which would measure nothing. */
    public static <T> T measure(Devices devices, DeviceChoice wanted, DeviceJob<T> job, Progress progress) {
        DeviceChoice choice = wanted.equals(DeviceChoice.AUTO) ? DeviceChoice.numbered(devices.preferred()) : wanted;
        return devices.use(choice, device -> Optional.empty(), note -> {}, job, progress);
    }

    static Benchmark measure(Device device, int points, Function<Scenario, Run> runner, Progress progress) {
        Limits.requireHeap(
                points * (2L * Double.BYTES + Integer.BYTES) + 128 * Sizes.M,
                "labelling " + Counts.of(points, "point") + " with JTS");
        progress.report("Timing the kernels", Progress.UNKNOWN);
        DeviceBench bench = new DeviceBench(device, points);
        DeviceBench.Kernels uniform =
                bench.kernels(new EvenPoints(points, Atlas.world().bounds()));
        DeviceBench.Kernels cities = bench.kernels(new CityPoints(points));

        PipelineBench pipelines = new PipelineBench(device.info(), points, runner);
        LongSupplier transfers = () -> {
            progress.report("Timing the pipeline", pipelines.runs() / (4.0 * PIPELINE_ROUNDS));
            return bench.transferNanos();
        };
        long[] paces = Timings.medians(
                0,
                PIPELINE_ROUNDS,
                transfers,
                () -> pipelines.periodNanos(2),
                pipelines::chunkedNanos,
                () -> pipelines.periodNanos(1),
                pipelines::residentPeriodNanos);
        progress.report("Labelling with JTS", Progress.UNKNOWN);
        JtsBench jts = JtsBench.measure(new CityPoints(points), Atlas.world());

        // Last, when the heap has been used. The first touch of its pages would cost more than the pool does.
        AllocationBench allocation = AllocationBench.measure(device);
        Map<String, Long> nanos = new LinkedHashMap<>();
        nanos.put("gridUniform", uniform.gridNanos());
        nanos.put("polygonsUniform", uniform.polygonsNanos());
        nanos.put("gridCities", cities.gridNanos());
        nanos.put("polygonsCities", cities.polygonsNanos());
        nanos.put("transfers", paces[0]);
        nanos.put("periodTwoSets", paces[1]);
        nanos.put("periodOneSet", paces[3]);
        nanos.put("periodResident", paces[4]);
        nanos.put("chunkedFrame", paces[2]);
        nanos.put("jts", jts.nanos());
        nanos.put("driverBuffer", allocation.driverNanos());
        nanos.put("touch", allocation.touchNanos());
        nanos.put("poolBlock", allocation.poolNanos());
        nanos.put("subBufferAlone", allocation.subBufferNanos());
        nanos.put("warmPoolBlock", allocation.warmPoolNanos());
        return new Benchmark(
                device.info(),
                points,
                jts.threads(),
                nanos,
                4L * points + pipelines.checkedLabels(),
                uniform.wrongLabels() + cities.wrongLabels() + pipelines.wrongLabels(),
                jts.otherLabels());
    }

    public Map<String, Double> ratios() {
        ToDoubleFunction<String> time = name -> requireNonNull(nanos.get(name));
        ToDoubleBiFunction<String, String> over = (one, other) -> time.applyAsDouble(one) / time.applyAsDouble(other);
        Map<String, Double> ratios = new LinkedHashMap<>();
        ratios.put("kernelOverGridUniform", over.applyAsDouble("polygonsUniform", "gridUniform"));
        ratios.put("kernelOverGridCities", over.applyAsDouble("polygonsCities", "gridCities"));
        ratios.put("periodOverTransfers", over.applyAsDouble("periodTwoSets", "transfers"));
        ratios.put("serialOverDouble", over.applyAsDouble("periodOneSet", "periodTwoSets"));
        ratios.put("jtsOverFrame", over.applyAsDouble("jts", "periodTwoSets"));
        ratios.put(
                "driverOverPool",
                over.applyAsDouble("driverBuffer", "poolBlock") - over.applyAsDouble("touch", "poolBlock"));
        ratios.put(
                "driverOverWarmPool",
                over.applyAsDouble("driverBuffer", "warmPoolBlock") - over.applyAsDouble("touch", "warmPoolBlock"));
        ratios.put("residentOverKernel", over.applyAsDouble("periodResident", "polygonsCities"));
        ratios.put("jtsOverResident", over.applyAsDouble("jts", "periodResident"));
        ratios.put("chunkedOverTransfers", over.applyAsDouble("chunkedFrame", "transfers"));
        return ratios;
    }
}
