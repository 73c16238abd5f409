package org.splitswap.runtime.simt;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.KernelProgram;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.lang.vm.Observer;

/** Runs a launch in the interpreter, with every check and count on. */
public final class LaunchRunner {
    /** A few seconds' worth. */
    private static final long GROUP_STEPS = 30_000_000;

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
        KernelLaunch.Range range = launch.range();
        ProblemLog log = new ProblemLog(range, extra);
        FaultChecker faults = new FaultChecker(log);
        LaneCounter lanes = new LaneCounter(range.warp());
        SectorCounter sectors = new SectorCounter();
        BankCounter banks = new BankCounter();
        Observer observers =
                new Observers(faults, log, extra, faults, new RaceChecker(range, log), lanes, sectors, banks);
        Map<String, Cells> buffers = new LinkedHashMap<>();
        List<KernelLaunch.Argument> arguments = launch.arguments().stream()
                .map(argument -> bind(argument, buffers))
                .toList();
        KernelLaunch running = KernelProgram.compile(launch.source(), launch.macros())
                .launch(launch.kernel(), arguments, range, observers);
        Optional<KernelLaunch.Stop> stop = Optional.empty();
        for (int done = 0; done < groups.count() && stop.isEmpty(); done++) {
            progress.report("Interpreting " + launch.kernel(), (double) done / groups.count());
            running.allow(GROUP_STEPS);
            stop = running.runGroup(groups.first() + done);
            faults.settle();
        }
        stop.ifPresent(faults::stop);
        return new LaunchResult(
                buffers,
                log.problems(),
                lanes.lines()
                        .mapToObj(
                                line -> new LineCounts(line, lanes.activeShare(line), sectors.of(line), banks.of(line)))
                        .toList(),
                stop.isEmpty());
    }

    /** A buffer is copied for the kernel to write in, and that copy is its result. */
    private static KernelLaunch.Argument bind(LaunchArgument argument, Map<String, Cells> results) {
        if (argument instanceof LaunchArgument.Buffer buffer) {
            byte[] bytes = buffer.cells().toArray();
            results.put(buffer.name(), new Cells(buffer.cells().type(), bytes));
            return new KernelLaunch.Argument.Buffer(ByteBuffer.wrap(bytes));
        }
        if (argument instanceof LaunchArgument.Local local) {
            return new KernelLaunch.Argument.Local((int) Math.min(
                    Integer.MAX_VALUE, (long) local.count() * local.type().bytes()));
        }
        return new KernelLaunch.Argument.Value(
                ((LaunchArgument.Value) argument).cell().numbers());
    }
}
