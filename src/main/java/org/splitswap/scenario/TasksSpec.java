package org.splitswap.scenario;

import java.util.List;
import org.splitswap.sched.SchedulerSettings;

/** A scenario's {@code scheduler} and {@code tasks}. */
public record TasksSpec(SchedulerSettings scheduler, List<TaskSpec> tasks) {}
