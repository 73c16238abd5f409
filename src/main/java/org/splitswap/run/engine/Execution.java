package org.splitswap.run.engine;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.pools.Allocators;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.host.FrameSource;
import org.splitswap.runtime.pipeline.host.Pipeline;
import org.splitswap.runtime.pipeline.map.KernelTimes;
import org.splitswap.runtime.sched.GraphState;

/** A run in the making, on an open device. */
final class Execution {
    final TraceBuilder<RunState> traceBuilder;
    final Device device;
    private final Requirements requirements;
    private final Scenario scenario;

    private final DecisionLog log;
    private final DeviceMemory memory;

    private final Optional<KernelTimes> kernelTimes;

    Execution(Requirements requirements, Device device, Optional<KernelTimes> kernelTimes) {
        this.kernelTimes = kernelTimes;
        this.requirements = requirements;
        this.device = device;

        scenario = requirements.scenario();
        PoolLayout layout = requirements.layout(device.info());
        KnownPools pools = new KnownPools();
        traceBuilder = new TraceBuilder<>(
                new RunState(
                        Allocators.start(layout),
                        RingState.of(requirements.sets(layout)),
                        GraphState.pending(requirements.taskCount())),
                RunState::apply,
                pools::apply);
        log = new DecisionLog(traceBuilder);
        memory = new DeviceMemory(layout, scenario.pool().autoDefrag(), scenario.statesItsTimes(), device, log);
        memory.watch(pools::add);
    }

    /** Runs the whole scenario. */
    RawRun complete(Progress progress) {
        Script script = new Script(memory.autoDefragPool(), log::record);
        for (int step = 0; step < scenario.steps().size(); step++) {
            progress.report(
                    "Running the steps", (double) step / scenario.steps().size());
            log.newStep();
            script.perform(scenario.steps().get(step));
            traceBuilder.sealDrafts();
        }
        Optional<Pipeline> pipeline = requirements.ring().map(plan -> {
            Pipeline frames = pipeline(Limits.FRAMES);
            frames.run(
                    plan.settings().frames(),
                    FrameSource.counted(
                            plan.settings().frames(), frames::panOf, share -> progress.report("Running frames", share)),
                    progress);

            return frames;
        });
        requirements.tasks().ifPresent(plan -> plan.run(device, memory, log, progress));
        return rawRun(traceBuilder.seal(), pipeline);
    }

    Pipeline pipeline(int mostFrames) {
        return new Pipeline(device, memory, log, requirements.ring().orElseThrow(), mostFrames);
    }

    /** All that is in a trace, which may have lost its beginning. */
    RawRun rawRun(Trace<RunState> trace, Optional<Pipeline> pipeline) {
        int firstFrame =
                trace.stateAt(Trace.START).ring().shown().map(FrameStage::frame).orElse(0);
        return new RawRun(
                device.info(),
                withAllSets(trace),
                pipeline.map(ring -> ring.frames().from(firstFrame)).orElseGet(TreeMap::new),
                pipeline.map(Pipeline::kernels).orElse(List.of()),
                device.notes(),
                pipeline.map(Pipeline::loop),
                kernelTimes);
    }

    /** A loop that takes buffers as it goes may come to more sets than were foreseen. Figures need them all from the start. */
    private static Trace<RunState> withAllSets(Trace<RunState> trace) {
        RunState start = trace.stateAt(Trace.START);
        int sets = trace.stateAt(trace.last()).ring().sets().size();
        return sets == start.ring().sets().size()
                ? trace
                : Trace.of(
                        new RunState(start.pool(), start.ring().grownTo(sets), start.graph()),
                        IntStream.range(0, trace.size()).mapToObj(trace::get).toList(),
                        RunState::apply);
    }
}
