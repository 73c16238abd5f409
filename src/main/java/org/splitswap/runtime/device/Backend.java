package org.splitswap.runtime.device;

import java.util.function.Supplier;

/** A device that could be opened. */
public record Backend(DeviceListing listing, Supplier<Device> opener) {
    public Backend(DeviceInfo info, Supplier<Device> opener) {
        this(DeviceListing.of(info), opener);
    }

    public DeviceInfo info() {
        return listing.info();
    }

    public Device open() {
        return opener.get();
    }
}
