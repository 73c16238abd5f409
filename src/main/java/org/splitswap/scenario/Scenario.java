package org.splitswap.scenario;

import java.util.List;
import java.util.Optional;
import org.splitswap.pool.PoolLayout;

/**
 * What to run. The steps go first, and then the pipeline if there is one.
 *
 * @param source the file's or the example's name, for messages
 */
public record Scenario(
        String source, String title, PoolSpec pool, List<Operation> steps, Optional<PipelineSpec> pipeline) {
    public Scenario {
        steps = List.copyOf(steps);
    }

    public static Scenario ofPool(String title, PoolLayout layout, List<Operation> steps) {
        return new Scenario(title, title, PoolSpec.of(layout), steps, Optional.empty());
    }

    public Scenario withSteps(List<Operation> newSteps) {
        return new Scenario(source, title, pool, newSteps, pipeline);
    }

    public Scenario withPipeline(PipelineSpec newPipeline) {
        return new Scenario(source, title, pool, steps, Optional.of(newPipeline));
    }

    public Scenario withTitle(String newTitle) {
        return new Scenario(source, newTitle, pool, steps, pipeline);
    }
}
