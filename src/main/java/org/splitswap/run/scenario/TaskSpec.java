package org.splitswap.run.scenario;

import java.util.Optional;
import org.splitswap.runtime.sched.GraphTask;

/**
 * One of a scenario's {@code tasks}.
 *
 * @param node what the scheduler needs. A cluster task's times and least memory are filled in when its data is loaded.
 * @param fails how many of its first tries are made to fail
 */
public record TaskSpec(GraphTask node, Optional<WorkloadSpec> cluster, int fails) {}
