package org.splitswap.runtime.pipeline.loop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.pipeline.RingPlan;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SetBlock;

/** The sets' device buffers: kept for the whole run, or taken for each frame from the pool or from the driver. */
final class SetBuffers {
    private final RingPlan plan;
    private final Device device;
    private final DeviceMemory memory;
    private final Map<SetBlock, Handle> handles;
    private final Map<SetBlock, Buffer> fromDriver = new HashMap<>();

    /** {@code kept} are the blocks that were taken for the whole run, if any were. */
    SetBuffers(RingPlan plan, Device device, DeviceMemory memory, Map<SetBlock, Handle> kept) {
        this.plan = plan;
        this.device = device;
        this.memory = memory;
        handles = new HashMap<>(kept);
    }

    boolean arePerFrame() {
        return plan.settings().actualBuffers() != RingSettings.Buffers.POOL;
    }

    /** Gets a set its buffers for one frame. If they do not all fit, it has none. */
    boolean take(int set) {
        for (SetBlock block : perFrame(set)) {
            if (plan.settings().actualBuffers() == RingSettings.Buffers.DRIVER_PER_FRAME) {
                fromDriver.put(block, device.allocate(plan.bytes(block.part())));
            } else if (memory.pool().allocate(block.blockName(), plan.bytes(block.part())) instanceof Handle handle) {
                handles.put(block, handle);
                memory.bufferOf(handle); // making the sub-buffer is part of the cost
            } else {
                giveBack(set);
                return false;
            }
        }
        return true;
    }

    void giveBack(int set) {
        for (SetBlock block : perFrame(set)) {
            Optional.ofNullable(fromDriver.remove(block)).ifPresent(Buffer::release);
            Optional.ofNullable(handles.remove(block)).ifPresent(memory.pool()::free);
        }
    }

    Optional<Buffer> buffer(int set, SetBlock.Part part) {
        SetBlock block = new SetBlock(set, part);
        return Optional.ofNullable(handles.get(block))
                .map(memory::bufferOf)
                .or(() -> Optional.ofNullable(fromDriver.get(block)));
    }

    private List<SetBlock> perFrame(int set) {
        return arePerFrame()
                ? plan.parts().stream().map(part -> new SetBlock(set, part)).toList()
                : List.of();
    }
}
