package org.splitswap.runtime.simt;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.vm.LaneFault;
import org.splitswap.runtime.lang.vm.Observer;

/** Runs a launch in the interpreter, with every check and count on. */
public final class LaunchRunner {
    /** A work-group may take so many steps for each item. A loop that takes most of a group's steps is called endless. */
    private static final long ITEM_STEPS = 400_000;
    /** However small the group. An endless loop uses them up in about a second. */
    private static final long LEAST_GROUP_STEPS = 40_000_000;

    private static final long MOST_GROUP_STEPS = 200_000_000;

    /** About half a minute's worth. */
    static final long LAUNCH_STEPS = 3_000_000_000L;

    /** Enough of a launch to tell what the rest will take, so that a refusal comes at once. */
    private static final long SAMPLE_STEPS = 50_000_000;

    /** So many work-groups in a row, counted row by row. */
    public record Groups(int first, int count) {
        public static Groups all(Launch launch) {
            return new Groups(0, launch.range().groups());
        }

        public static Groups only(int group) {
            return new Groups(group, 1);
        }
    }

    private LaunchRunner() {}

    public static LaunchResult run(Launch launch) {
        return run(launch, Groups.all(launch), LaunchObserver.NONE, Progress.NONE);
    }

    /**
     * A kernel that does not compile, or does not take the arguments, is a {@link SourceException}, and a launch that is
     * too much work a {@link PastLimitException}. What is wrong with the kernel as it runs is in the result.
     */
    public static LaunchResult run(Launch launch, Groups groups, LaunchObserver extra, Progress progress) {
        long steps = Math.max(LEAST_GROUP_STEPS, ITEM_STEPS * launch.range().groupSize());
        return run(launch, groups, extra, progress, Math.min(steps, MOST_GROUP_STEPS));
    }

    /** The same with fewer steps for each work-group, where the caller knows that a sound kernel needs few. */
    public static LaunchResult run(
            Launch launch, Groups groups, LaunchObserver extra, Progress progress, long groupSteps) {
        KernelLaunch.Range range = launch.range();
        ProblemLog log = new ProblemLog(range, extra);
        FaultChecker faults = new FaultChecker(log);
        LaneCounter lanes = new LaneCounter(range.warp());
        SectorCounter sectors = new SectorCounter();
        BankCounter banks = new BankCounter();
        Observer observers =
                new Observers(faults, log, extra, faults, new RaceChecker(range, log), lanes, sectors, banks);
        KernelLaunch running = KernelProgram.compile(launch.source(), launch.macros())
                .launch(
                        launch.kernel(),
                        launch.arguments().stream().map(LaunchRunner::bind).toList(),
                        range,
                        observers);
        String activity = "Interpreting " + launch.kernel();
        Optional<KernelLaunch.Stop> stop = Optional.empty();
        for (int done = 0; done < groups.count() && stop.isEmpty(); done++) {
            progress.report(activity, (double) done / groups.count());
            requireModest(launch, running.stepsTaken(), done, groups.count());
            stop = running.runGroup(groups.first() + done, groupSteps);
            faults.settle();
        }
        if (stop.isPresent() && stop.get().fault().kind() == LaneFault.Kind.OUT_OF_STEPS) {
            throw new PastLimitException(
                    "one work-group of %s is past the interpreter's limit of %s steps, though no loop of it seems endless; give each group less to do"
                            .formatted(launch.kernel(), Counts.format(groupSteps)));
        }
        stop.ifPresent(faults::stop);
        Map<String, Cells> buffers = new LinkedHashMap<>();
        for (int i = 0; i < launch.arguments().size(); i++) {
            if (launch.arguments().get(i) instanceof LaunchArgument.Buffer buffer) {
                buffers.put(buffer.name(), new Cells(buffer.cells().type(), running.contents(i)));
            }
        }
        return new LaunchResult(
                buffers,
                log.problems(),
                lanes.lines()
                        .mapToObj(
                                line -> new LineCounts(line, lanes.activeShare(line), sectors.of(line), banks.of(line)))
                        .toList(),
                stop.isEmpty());
    }

    private static void requireModest(Launch launch, long steps, int groupsDone, int groups) {
        if (steps > SAMPLE_STEPS && (double) steps / groupsDone * groups > LAUNCH_STEPS) {
            throw new PastLimitException(
                    "this launch of %s is past the interpreter's limit of %s steps, which is enough for about %s of its %s work-groups; launch fewer work-items"
                            .formatted(
                                    launch.kernel(),
                                    Counts.format(LAUNCH_STEPS),
                                    Counts.format(LAUNCH_STEPS * groupsDone / steps),
                                    Counts.format(groups)));
        }
    }

    private static KernelLaunch.Argument bind(LaunchArgument argument) {
        if (argument instanceof LaunchArgument.Local local) {
            return new KernelLaunch.Argument.Local(
                    (long) local.count() * local.type().bytes());
        }
        if (argument instanceof LaunchArgument.Buffer buffer) {
            return new KernelLaunch.Argument.Buffer(
                    ByteBuffer.wrap(buffer.cells().shared()));
        }
        Cells cell = ((LaunchArgument.Value) argument).cell();
        return new KernelLaunch.Argument.Value(cell.numbers(), ByteBuffer.wrap(cell.shared()));
    }
}
