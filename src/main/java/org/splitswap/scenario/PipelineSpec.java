package org.splitswap.scenario;

import java.util.function.Consumer;
import org.splitswap.pipeline.RingSettings;

/** A scenario's {@code pipeline} section. */
public record PipelineSpec(WorkloadSpec workload, RingSettings ring) {
    public PipelineSpec withWorkload(WorkloadSpec newWorkload) {
        return new PipelineSpec(newWorkload, ring);
    }

    public PipelineSpec withRing(Consumer<RingSettings.Draft> changes) {
        return new PipelineSpec(workload, ring.with(changes));
    }
}
