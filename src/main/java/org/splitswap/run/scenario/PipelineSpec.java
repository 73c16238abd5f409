package org.splitswap.run.scenario;

import org.splitswap.runtime.pipeline.RingSettings;

/** A scenario's {@code pipeline} section. */
public record PipelineSpec(WorkloadSpec workload, RingSettings ring) {
    public PipelineSpec withWorkload(WorkloadSpec newWorkload) {
        return new PipelineSpec(newWorkload, ring);
    }
}
