package org.splitswap.runtime.device;

import java.util.function.Supplier;

/** A device that could be opened. */
public record Backend(DeviceInfo info, Supplier<Device> opener) {
    public Device open() {
        return opener.get();
    }
}
