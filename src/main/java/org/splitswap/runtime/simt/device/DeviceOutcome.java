package org.splitswap.runtime.simt.device;

import java.util.List;
import java.util.Optional;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.simt.Problem;

/** What became of a launch on the real device that was chosen for it. */
public sealed interface DeviceOutcome {

    DeviceInfo device();

    /** It ran. Its buffers are compared with the interpreter's. */
    record Ran(DeviceInfo device, Timings.Median time, BufferComparison comparison) implements DeviceOutcome {}

    /** It was kept from the device, because of a problem on this line. */
    record Withheld(DeviceInfo device, Problem.Kind kind, int line) implements DeviceOutcome {}

    /** The driver refused it, crashed, or took too long. The clause says which. */
    record Failed(DeviceInfo device, String clause) implements DeviceOutcome {}

    /** The first problem that could hang a device or crash its driver. On a CPU, a division by zero does that too. */
    static Optional<Problem> firstDanger(List<Problem> problems) {
        return problems.stream()
                .filter(problem -> switch (problem.kind()) {
                    case OUT_OF_BOUNDS, ENDLESS, BARRIER_DIVERGENCE, DIVISION_BY_ZERO -> true;
                    case RACE, UNINITIALISED -> false;
                })
                .findFirst();
    }
}
