package org.splitswap.run.result;

import java.util.Optional;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.DeviceOutcome;
import org.splitswap.runtime.simt.trace.WorkGroup;

/**
 * What a launch came to. Its trace is of one work-group, and its result is of all that ran.
 *
 * @param source under the name that it had when it ran
 * @param result without buffers if only the traced group ran
 * @param device present if a real device was chosen
 */
public record LaunchRun(
        Source source, String kernel, WorkGroup group, LaunchResult result, Optional<DeviceOutcome> device) {
    public KernelLaunch.Range range() {
        return group.range();
    }

    /** The work-group in whose steps a problem shows. */
    public int groupShowing(Problem problem) {
        return problem.group(range());
    }
}
