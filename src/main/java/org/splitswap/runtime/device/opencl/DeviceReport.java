package org.splitswap.runtime.device.opencl;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jocl.CL;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;

/**
 * What a driver says about one of its devices, and what follows from that.
 *
 * @param type the bits of {@code CL_DEVICE_TYPE}
 */
record DeviceReport(
        String platform,
        String name,
        String version,
        long type,
        boolean available,
        boolean hasCompiler,
        boolean unifiedMemory) {
    /** Platforms that pass OpenCL on to Direct3D or Vulkan. The same card's own driver, where there is one, is faster. */
    private static final Pattern TRANSLATION_LAYER = Pattern.compile("(?i)OpenCLOn12|clvk|\\bzink\\b");

    /** Why it cannot be used, as a clause. */
    Optional<String> problem(boolean linkerIsOffThePath) {
        if (!available) {
            return Optional.of(name + " is not available");
        }
        if (!hasCompiler) {
            return Optional.of(name + " has no compiler for kernels");
        }
        if (version.toLowerCase(Locale.ROOT).contains("pocl") && linkerIsOffThePath) {
            return Optional.of(name + " cannot build kernels, because PoCL needs /usr/bin/ld on the PATH");
        }
        if (version.matches("OpenCL 1\\.[01]\\b.*")) {
            return Optional.of(name + " has " + version + ", and 1.2 is needed");
        }
        return (type & (CL.CL_DEVICE_TYPE_CPU | CL.CL_DEVICE_TYPE_GPU)) == 0
                ? Optional.of(name + " is neither a GPU nor a CPU")
                : Optional.empty();
    }

    /** A simulator sets every bit, and runs on the CPU. */
    DeviceInfo.Kind kind() {
        return (type & CL.CL_DEVICE_TYPE_GPU) != 0 && (type & CL.CL_DEVICE_TYPE_CPU) == 0
                ? DeviceInfo.Kind.GPU
                : DeviceInfo.Kind.CPU;
    }

    DeviceListing listing(long memoryBytes, long maxBufferBytes, long alignmentBytes) {
        return new DeviceListing(
                new DeviceInfo(name, kind(), memoryBytes, maxBufferBytes, alignmentBytes),
                TRANSLATION_LAYER.matcher(platform + " " + name).find(),
                unifiedMemory || kind() == DeviceInfo.Kind.CPU);
    }
}
