package org.splitswap.runtime.device;

import java.util.Comparator;

/**
 * A device as a search lists it: what it is, and what else bears on choosing it.
 *
 * @param translated whether its driver only passes OpenCL on to another graphics interface
 * @param sharesHostMemory whether its memory is the host's, as on a CPU or a built-in GPU
 */
public record DeviceListing(DeviceInfo info, boolean translated, boolean sharesHostMemory) {
    /** The best first: a GPU, a CPU, a translation layer, the model. */
    public static final Comparator<DeviceListing> PREFERENCE = Comparator.<DeviceListing, Boolean>comparing(
                    listing -> !listing.info().isMeasured())
            .thenComparing(DeviceListing::translated)
            .thenComparing(listing -> listing.info().kind());

    public static DeviceListing of(DeviceInfo info) {
        return new DeviceListing(info, false, info.kind() == DeviceInfo.Kind.CPU);
    }
}
