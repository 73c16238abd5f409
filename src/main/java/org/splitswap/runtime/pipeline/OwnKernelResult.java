package org.splitswap.runtime.pipeline;

import org.splitswap.runtime.cluster.KernelCheck;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.pipeline.map.KernelTimes;
import org.splitswap.runtime.pipeline.map.Workload;

/**
 * What a pipeline found out about a kernel of the user's own.
 *
 * @param comparable whether every frame should show the very labels that the interpreter gave the sample by itself
 */
public record OwnKernelResult(
        OwnKernel kernel, String function, KernelCheck check, KernelTimes times, boolean comparable) {
    /** Of the {@code points} in a frame, the workload need only have the sample. Its labeller must have been checked. */
    public static OwnKernelResult of(Workload workload, int points, RingSettings ring, KernelTimes times) {
        OwnLabeller labeller = workload.own().orElseThrow();
        KernelCheck check = labeller.check().orElseThrow();
        boolean sameLaunch = points <= Workload.SAMPLE_POINTS && ring.chunks() == 1;
        return new OwnKernelResult(
                labeller.own(),
                labeller.function(),
                check,
                times,
                check.unwritten() == 0 && (sameLaunch || !check.byPlace()));
    }
}
