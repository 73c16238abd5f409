package org.splitswap.runtime.pipeline.host;

import java.util.Optional;
import java.util.function.BiFunction;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.RingPlan;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.StalePicks;

/**
 * What one run of a loop works with. A warm-up has its own.
 *
 * @param settings the plan's, with the tick as their interval and {@code FRAMES} as their frames
 * @param endless whether it goes on until its source wants no more, so that it must forget the past
 * @param clicks the wrong pick, if any, on a frame that is tested with another frame's pan
 */
record LoopRun(
        RingPlan plan,
        RingSettings settings,
        boolean endless,
        Equipment equipment,
        DeviceMemory memory,
        DecisionLog log,
        FrameCommands commands,
        FrameSource source,
        Pictures pictures,
        BiFunction<Integer, Integer, Optional<StalePicks.Click>> clicks) {
    /** Takes what each frame saw. */
    @FunctionalInterface
    interface Pictures {
        /** {@code mayBeTorn} is false while the order of the commands rules that out. */
        void keep(FrameResult result, int set, boolean mayBeTorn);
    }

    Device device() {
        return equipment.device;
    }
}
