package org.splitswap.run.engine;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.run.engine.tasks.TaskPlan;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.memory.buddy.PoolLayout;
import org.splitswap.runtime.memory.buddy.PoolState;
import org.splitswap.runtime.pipeline.FrameSource;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Pipeline;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.map.Workload;
import org.splitswap.runtime.sched.GraphState;

/** A run in the making, on an open device. */
final class Execution {
    final TraceBuilder<RunState> traceBuilder;
    private final Requirements requirements;
    private final Scenario scenario;
    private final Device device;
    private final DecisionLog log;
    private final DeviceMemory memory;
    private final List<String> notes;

    Execution(Requirements requirements, Device device, List<String> notes) {
        this.requirements = requirements;
        this.device = device;
        this.notes = notes;
        scenario = requirements.scenario();
        PoolLayout layout = requirements.layout(device.info());
        traceBuilder = new TraceBuilder<>(
                new RunState(
                        PoolState.empty(layout),
                        RingState.of(requirements.sets(layout)),
                        GraphState.pending(requirements
                                .tasks()
                                .map(plan -> plan.graph().size())
                                .orElse(0))),
                RunState::apply);
        log = new DecisionLog(traceBuilder);
        memory = new DeviceMemory(layout, scenario.pool().autoDefrag(), scenario.statesItsTimes(), device, log);
    }

    /** Runs the whole scenario. */
    Run complete(Progress progress) {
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
                    FrameSource.counted(
                            plan.settings().frames(), frames::panOf, share -> progress.report("Running frames", share)),
                    progress);
            progress.report("Checking the labels", Progress.UNKNOWN);
            return frames;
        });
        requirements.tasks().ifPresent(plan -> plan.run(device, memory, log, progress));
        Run run = asRun(traceBuilder.seal(), pipeline);
        run.map().ifPresent(MapResult::check);
        return run;
    }

    Pipeline pipeline(int mostFrames) {
        return new Pipeline(device, memory, log, requirements.ring().orElseThrow(), mostFrames);
    }

    Run asRun(Trace<RunState> trace, Optional<Pipeline> pipeline) {
        int firstFrame =
                trace.stateAt(Trace.START).ring().shown().map(FrameStage::frame).orElse(0);
        Optional<MapResult> map = pipeline.map(frames -> {
            Workload workload = requirements.ring().orElseThrow().workload();
            return new MapResult(
                    workload,
                    workload.points().count(),
                    frames.sample(),
                    frames.frames().from(firstFrame),
                    frames.kernels(),
                    device.info());
        });
        return Run.of(scenario, device.info(), trace, map, requirements.tasks().map(TaskPlan::graph), notes);
    }
}
