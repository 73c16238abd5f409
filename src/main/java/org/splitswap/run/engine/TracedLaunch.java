package org.splitswap.run.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Phrases;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LaunchRunner;
import org.splitswap.runtime.simt.device.DeviceOutcome;
import org.splitswap.runtime.simt.trace.GroupTracer;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WorkGroup;

/** Runs a scenario's launch in the interpreter, and traces one of its work-groups. */
public final class TracedLaunch {
    private TracedLaunch() {}

    /** A real device, if one is chosen, runs the launch too, unless only one group of it is wanted. */
    static Run run(Scenario scenario, Devices devices, DeviceChoice choice, Progress progress) {
        try {
            LaunchSpec spec = scenario.launch().orElseThrow();
            Launch launch = spec.toLaunch();
            return run(
                    scenario,
                    launch,
                    progress,
                    result ->
                            spec.onlyGroup() ? Optional.empty() : devices.tryLaunch(choice, launch, result, progress));
        } catch (BadInputException e) {
            throw e.placedAt(scenario.source(), 0);
        }
    }

    /** In the interpreter alone, for a caller that has made the scenario's launch already. */
    public static Run run(Scenario scenario, Launch launch, Progress progress) {
        return run(scenario, launch, progress, result -> Optional.empty());
    }

    private static Run run(
            Scenario scenario,
            Launch launch,
            Progress progress,
            Function<LaunchResult, Optional<DeviceOutcome>> onDevice) {
        LaunchSpec spec = scenario.launch().orElseThrow();
        List<String> notes = new ArrayList<>(scenario.notes());
        int group = spec.group().orElse(0);
        LaunchRunner.Groups traced = LaunchRunner.Groups.only(group);
        GroupTracer tracer = tracer(spec, group);
        LaunchResult result =
                LaunchRunner.run(launch, spec.onlyGroup() ? traced : LaunchRunner.Groups.all(launch), tracer, progress);
        int faulty = result.problems().stream()
                .mapToInt(problem -> problem.group(spec.range()))
                .min()
                .orElse(group);
        if (spec.group().isEmpty() && faulty != group) {
            // The groups before it run again, since it may race with them or read what they wrote.
            group = faulty;
            tracer = tracer(spec, group);
            LaunchRunner.run(launch, new LaunchRunner.Groups(0, group + 1), tracer, progress);
        }
        List<Entry> entries;
        if (tracer.reached()) {
            entries = tracer.entries(result);
        } else {
            notes.add(
                    "The launch stopped before it came to work-group %s, so that group is traced by itself, on the buffers as they were at the start."
                            .formatted(group));
            tracer = tracer(spec, group);
            entries = tracer.entries(LaunchRunner.run(launch, traced, tracer, progress));
        }
        cutNote(entries, group).ifPresent(notes::add);
        LaunchResult kept = spec.onlyGroup()
                ? new LaunchResult(Map.of(), result.problems(), result.lines(), result.finished())
                : result;
        Optional<DeviceOutcome> outcome = onDevice.apply(result);
        return Run.ofLaunch(
                scenario,
                outcome.orElse(null) instanceof DeviceOutcome.Ran ran ? ran.device() : ModelDevice.BACKEND.info(),
                tracer.start(),
                entries,
                new LaunchRun(launch.source(), launch.kernel(), tracer.workGroup(), kept, outcome),
                notes);
    }

    /** A window keeps several runs, so on a small heap one trace gets less than the usual room. */
    private static GroupTracer tracer(LaunchSpec spec, int group) {
        OptionalInt followed = spec.item().stream()
                .map(item -> spec.range().nthOf(item) / spec.range().warp())
                .findFirst();
        return new GroupTracer(
                new WorkGroup(spec.range(), group),
                followed,
                Math.min(GroupTracer.USUAL_BYTES, Runtime.getRuntime().maxMemory() / 8));
    }

    private static Optional<String> cutNote(List<Entry> entries, int group) {
        List<String> cut = entries.stream()
                .map(Entry::event)
                .filter(WarpEvent.Cut.class::isInstance)
                .map(event -> Integer.toString(((WarpEvent) event).warp()))
                .toList();
        return cut.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Work-group %s runs more statements than a trace holds, so the steps of %s %s are cut short. The counts and the problems cover all that ran."
                                .formatted(group, cut.size() == 1 ? "warp" : "warps", Phrases.some(cut)));
    }
}
