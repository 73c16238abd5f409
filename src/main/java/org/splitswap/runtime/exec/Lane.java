package org.splitswap.runtime.exec;

import org.splitswap.runtime.device.Device;

/** A queue with a name: a row of the timeline. */
public record Lane(String name, Device.Queue queue, boolean onDevice) {
    public static Lane stream(String name, Device device) {
        return new Lane(name, device.newQueue(), true);
    }

    public static Lane worker(String name, Device device) {
        return new Lane(name, device.newWorker(), false);
    }

    public LaneKind kind() {
        return onDevice ? LaneKind.GPU : LaneKind.CPU;
    }
}
