package org.splitswap.runtime.device;

/**
 * What a device is and what it can hold.
 *
 * @param alignmentBytes a slice's offset must be a multiple of this
 */
public record DeviceInfo(String name, Kind kind, long memoryBytes, long maxBufferBytes, long alignmentBytes) {
    /** The kinds of device, in the order in which {@code auto} prefers them. */
    public enum Kind {
        GPU,
        CPU,
        MODEL
    }

    public boolean isMeasured() {
        return kind != Kind.MODEL;
    }

    /** Where times come from. Every view, export and report carries this. */
    public String badge() {
        return isMeasured() ? "measured on " + name : "modelled";
    }
}
