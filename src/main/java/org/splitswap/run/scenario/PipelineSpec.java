package org.splitswap.run.scenario;

import java.util.Optional;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.pipeline.RingSettings;

/** A scenario's {@code pipeline} section. */
public record PipelineSpec(WorkloadSpec workload, RingSettings ring) {
    public PipelineSpec withWorkload(WorkloadSpec newWorkload) {
        return new PipelineSpec(newWorkload, ring);
    }

    public Optional<OwnKernel> ownKernel() {
        return workload.kernel() instanceof OwnKernel own ? Optional.of(own) : Optional.empty();
    }
}
