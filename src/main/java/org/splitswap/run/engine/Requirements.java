package org.splitswap.run.engine;

import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.engine.tasks.StandIns;
import org.splitswap.run.engine.tasks.TaskPlan;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.memory.buddy.PoolLayout;
import org.splitswap.runtime.pipeline.RingPlan;

/** What a scenario asks of a device. */
record Requirements(Scenario scenario, Optional<RingPlan> ring, Optional<TaskPlan> tasks) {
    PoolLayout layout(DeviceInfo device) {
        return scenario.pool()
                .layout(
                        LongStream.concat(pipelineRequests(), tasks.stream().flatMapToLong(TaskPlan::roomForAll)),
                        device.maxBufferBytes());
    }

    /** Why a real device cannot run the scenario as it is written, to follow "because". */
    Optional<String> obstacle(DeviceInfo device) {
        if (scenario.fixesStageTimes()) {
            return Optional.of("the scenario fixes its stage times");
        }
        if (tasks.map(TaskPlan::longestStandInNanos).orElse(0L) > StandIns.LONGEST_NANOS) {
            return Optional.of("a task's time is past the limit of %s for a stand-in"
                    .formatted(Times.format(StandIns.LONGEST_NANOS)));
        }
        PoolLayout layout = layout(device);
        LongSummaryStatistics blocks = Stream.of(
                        stepRequests(), pipelineRequests(), tasks.stream().flatMapToLong(TaskPlan::requests))
                .flatMapToLong(requests -> requests)
                .map(layout::blockSizeFor)
                .summaryStatistics();
        if (blocks.getMin() < device.alignmentBytes()) {
            return Optional.of("it has blocks of %s and the device aligns sub-buffers to %s"
                    .formatted(Sizes.format(blocks.getMin()), Sizes.format(device.alignmentBytes())));
        }
        long largest =
                scenario.pool().size().isEmpty() && scenario.pool().maxBlock().isEmpty()
                        ? blocks.getMax()
                        : layout.maxBlock();
        if (largest > device.maxBufferBytes()) {
            return Optional.of("it needs a buffer of %s and the device's largest is %s"
                    .formatted(Sizes.format(largest), Sizes.format(device.maxBufferBytes())));
        }
        // A CPU device's memory is the host's, so the staging comes out of it too.
        long staging = device.kind() == DeviceInfo.Kind.CPU
                ? ring.map(plan -> plan.workload().stagingBytes(sets(layout)))
                        .or(() -> tasks.map(TaskPlan::stagingBytes))
                        .orElse(0L)
                : 0;
        long needed = layout.size() + staging + ring.map(RingPlan::driverBytes).orElse(0L);
        if (needed > device.memoryBytes()) {
            return Optional.of("it needs %s of memory and the device has %s"
                    .formatted(Sizes.format(needed), Sizes.format(device.memoryBytes())));
        }
        return Optional.empty();
    }

    int sets(PoolLayout layout) {
        return ring.map(plan -> plan.sets(layout)).orElse(0);
    }

    private LongStream stepRequests() {
        return scenario.steps().stream().flatMapToLong(step -> step.requested().stream());
    }

    private LongStream pipelineRequests() {
        return ring.stream().flatMapToLong(RingPlan::requests);
    }
}
