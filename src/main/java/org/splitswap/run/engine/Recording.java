package org.splitswap.run.engine;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Recorder;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.tasks.TaskPlan;
import org.splitswap.run.result.MapRecord;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.exec.Logbook;
import org.splitswap.runtime.memory.buddy.PoolLayout;
import org.splitswap.runtime.memory.buddy.PoolState;
import org.splitswap.runtime.pipeline.FrameSource;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Pipeline;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.map.Workload;
import org.splitswap.runtime.sched.GraphState;

/** A run in the making, on an open device. */
final class Recording {
    final Recorder<RunState> recorder;
    private final Needs needs;
    private final Scenario scenario;
    private final Device device;
    private final Logbook log;
    private final DeviceMemory memory;
    private final List<String> notes;

    Recording(Needs needs, Device device, List<String> notes) {
        this.needs = needs;
        this.device = device;
        this.notes = notes;
        scenario = needs.scenario();
        PoolLayout layout = needs.layout(device.info());
        recorder = new Recorder<>(
                new RunState(
                        PoolState.empty(layout),
                        RingState.of(needs.sets(layout)),
                        GraphState.pending(
                                needs.tasks().map(plan -> plan.graph().size()).orElse(0))),
                RunState::apply);
        log = new Logbook(recorder);
        memory = new DeviceMemory(layout, scenario.pool().autoDefrag(), scenario.statesItsTimes(), device, log);
    }

    /** Runs the whole scenario. */
    Run complete(Progress progress) {
        Script script = new Script(memory.keeper(), log::record);
        for (int step = 0; step < scenario.steps().size(); step++) {
            progress.report(
                    "Running the steps", (double) step / scenario.steps().size());
            log.newStep();
            script.perform(scenario.steps().get(step));
            recorder.sealDrafts();
        }
        Optional<Pipeline> pipeline = needs.ring().map(plan -> {
            Pipeline frames = pipeline(Limits.FRAMES);
            frames.run(
                    FrameSource.counted(
                            plan.settings().frames(), frames::panOf, share -> progress.report("Running frames", share)),
                    progress);
            progress.report("Checking the labels", Progress.UNKNOWN);
            return frames;
        });
        needs.tasks().ifPresent(plan -> plan.run(device, memory, log, progress));
        Run run = asRun(recorder.seal(), pipeline);
        run.map().ifPresent(MapRecord::check);
        return run;
    }

    Pipeline pipeline(int mostFrames) {
        return new Pipeline(device, memory, log, needs.ring().orElseThrow(), mostFrames);
    }

    Run asRun(Trace<RunState> trace, Optional<Pipeline> pipeline) {
        int firstFrame =
                trace.stateAt(Trace.START).ring().shown().map(FrameStage::frame).orElse(0);
        Optional<MapRecord> map = pipeline.map(frames -> {
            Workload workload = needs.ring().orElseThrow().workload();
            return new MapRecord(
                    workload,
                    workload.points().count(),
                    frames.sample(),
                    frames.frames().from(firstFrame),
                    frames.kernels(),
                    device.info());
        });
        return Run.of(scenario, device.info(), trace, map, needs.tasks().map(TaskPlan::graph), notes);
    }
}
