package org.splitswap.run.engine;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.loop.RingPlan;
import org.splitswap.runtime.pipeline.map.KernelTimes;
import org.splitswap.runtime.pipeline.map.Workload;

/** Runs a scenario: to its end or, with a watcher, until that pauses it. */
public final class ScenarioJob implements DeviceJob<RawRun> {
    private final Requirements requirements;
    private final Optional<Watcher<RawRun>> watcher;

    ScenarioJob(Requirements requirements, Optional<Watcher<RawRun>> watcher) {
        this.requirements = requirements;
        this.watcher = watcher;
    }

    /** Reads what {@link #write} wrote. The job gets this watcher if it had one. */
    public static ScenarioJob read(DataInputStream in, Watcher<RawRun> watcher) throws IOException {
        boolean live = in.readBoolean();
        Scenario scenario = readScenario(in);
        List<Function<KernelChoice, Workload>> data = Wire.readList(Wire::readWorkload, in);
        Map<WorkloadSpec, Integer> places = new HashMap<>();
        for (WorkloadSpec spec : Requirements.workloadsOf(scenario)) {
            places.put(spec, in.readInt());
        }
        return new ScenarioJob(
                Requirements.load(
                        scenario,
                        spec -> data.get(requireNonNull(places.get(spec))).apply(spec.kernel())),
                live ? Optional.of(watcher) : Optional.empty());
    }

    @Override
    public RawRun runOn(Backend backend, Progress progress) {
        try (Device device = backend.open()) {
            // Before the pool takes its memory.
            Optional<KernelTimes> times = ownWorkload().map(workload -> {
                progress.report("Timing the kernel", Progress.UNKNOWN);
                return KernelTimes.of(workload, device);
            });
            Execution execution = new Execution(requirements, device, times);
            return watcher.isPresent()
                    ? new LiveFrames(execution, watcher.get(), progress).run()
                    : execution.complete(progress);
        }
    }

    @Override
    public void write(DataOutputStream out) throws IOException {
        out.writeBoolean(watcher.isPresent());
        writeScenario(requirements.scenario(), out);
        List<WorkloadSpec> distinct = List.copyOf(requirements.workloads().keySet());
        Wire.writeList(requirements.workloads().values(), Wire::writeWorkload, out);
        for (WorkloadSpec spec : Requirements.workloadsOf(requirements.scenario())) {
            out.writeInt(distinct.indexOf(spec));
        }
    }

    @Override
    public void writeResult(RawRun result, DataOutputStream out) throws IOException {
        result.write(out);
    }

    @Override
    public RawRun readResult(DataInputStream in) throws IOException {
        return RawRun.read(in, requirements.taskCount());
    }

    @Override
    public Optional<Watcher<RawRun>> watcher() {
        return watcher;
    }

    @Override
    public Optional<UsersKernel> usersKernel() {
        return ownWorkload().map(workload -> new UsersKernel(true));
    }

    private Optional<Workload> ownWorkload() {
        return requirements
                .ring()
                .map(RingPlan::workload)
                .filter(workload -> workload.own().isPresent());
    }

    /** A program's file goes by its text, so that it is not read twice, and by its name, for messages. */
    private static void writeScenario(Scenario scenario, DataOutputStream out) throws IOException {
        Wire.writeText(ScenarioWriter.write(ScenarioWriter.withProgramText(scenario)), out);
        Wire.writeText(scenario.program().orElse(null) instanceof LoopSource.FromFile from ? from.name() : "", out);
    }

    private static Scenario readScenario(DataInputStream in) throws IOException {
        Scenario scenario = ScenarioReader.parseSaved(Wire.readText(in), Path.of("scenario"));
        String file = Wire.readText(in);
        return file.isEmpty()
                ? scenario
                : scenario.withRing(ring ->
                        ring.program = ring.program.map(sent -> new LoopSource.FromFile(Path.of(file), sent.text())));
    }
}
