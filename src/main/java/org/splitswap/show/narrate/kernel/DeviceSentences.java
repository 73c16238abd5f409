package org.splitswap.show.narrate.kernel;

import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.BufferComparison;
import org.splitswap.runtime.simt.device.DeviceOutcome;
import org.splitswap.show.narrate.launch.ProblemText;

/** What became of a launch on a real device. */
public final class DeviceSentences {
    private DeviceSentences() {}

    /** Nothing for a launch that only the interpreter was asked to run. */
    public static Optional<String> of(Run run) {
        return run.launch().flatMap(launch -> launch.device().map(outcome -> of(outcome, launch.result())));
    }

    public static String of(DeviceOutcome outcome, LaunchResult interpreted) {
        if (outcome instanceof DeviceOutcome.Withheld withheld) {
            return "It was not run on %s: the problem on line %s (%s) could hang or crash a device."
                    .formatted(outcome.device().name(), withheld.line(), ProblemText.label(withheld.kind()));
        }
        if (outcome instanceof DeviceOutcome.Failed failed) {
            return failed.clause() + ". So these are the interpreter's results alone.";
        }
        DeviceOutcome.Ran ran = (DeviceOutcome.Ran) outcome;
        return "The kernel takes %s, %s (%s). %s"
                .formatted(
                        Times.format(ran.time().nanos()),
                        ran.device().badge(),
                        ran.time().runs() == 1
                                ? "one warm run"
                                : "the median of " + ran.time().runs() + " warm runs",
                        compared(ran.comparison(), interpreted));
    }

    private static String compared(BufferComparison comparison, LaunchResult interpreted) {
        boolean race = interpreted.has(Problem.Kind.RACE);
        if (comparison.first().isEmpty()) {
            return "Its buffers there are the same as the interpreter's"
                    + (comparison.rounded() == 0
                            ? ""
                            : ", but for the last digits of " + Counts.of(comparison.rounded(), "float")
                                    + ", which OpenCL leaves open")
                    + (race ? ". With a race that is luck, and another device may differ." : ".");
        }
        BufferComparison.Difference first = comparison.first().get();
        return "%s is %s there and %s in the interpreter%s. %s"
                .formatted(
                        first.cell(),
                        first.found(),
                        first.expected(),
                        comparison.differing() == 1
                                ? ""
                                : "; %s of %s differ in all"
                                        .formatted(
                                                Counts.format(comparison.differing()),
                                                Counts.of(comparison.compared(), "number")),
                        likelyCause(first, interpreted));
    }

    private static String likelyCause(BufferComparison.Difference first, LaunchResult interpreted) {
        if (interpreted.has(Problem.Kind.RACE)) {
            return "A kernel with a race may differ: its result depends on the order in which work-items run.";
        }
        if (interpreted.has(Problem.Kind.UNINITIALISED)) {
            return "What is read before it has a value is 0 in the interpreter, and anything on a device.";
        }
        return (first.isFloat()
                        ? "Rounding errors add up, grow where near numbers are subtracted, and depend on the order of a sum. If they cannot explain this much"
                        : "OpenCL leaves open the order of atomics, the last digits of a float, and the cast of one that is too large. If the kernel relies on none of those")
                + ", the kernel may be right and the driver's compiler at fault.";
    }
}
