package org.splitswap.run.scenario;

import java.util.List;
import org.splitswap.runtime.sched.SchedulerSettings;

/** A scenario's {@code scheduler} and {@code tasks}. */
public record TasksSpec(SchedulerSettings scheduler, List<TaskSpec> tasks) {}
