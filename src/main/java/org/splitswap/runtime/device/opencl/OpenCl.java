package org.splitswap.runtime.device.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jocl.CL.CL_DEVICE_AVAILABLE;
import static org.jocl.CL.CL_DEVICE_COMPILER_AVAILABLE;
import static org.jocl.CL.CL_DEVICE_GLOBAL_MEM_SIZE;
import static org.jocl.CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE;
import static org.jocl.CL.CL_DEVICE_MEM_BASE_ADDR_ALIGN;
import static org.jocl.CL.CL_DEVICE_NAME;
import static org.jocl.CL.CL_DEVICE_TYPE;
import static org.jocl.CL.CL_DEVICE_TYPE_ALL;
import static org.jocl.CL.CL_DEVICE_VERSION;
import static org.jocl.CL.CL_PLATFORM_NAME;
import static org.jocl.CL.clGetDeviceIDs;
import static org.jocl.CL.clGetDeviceInfo;
import static org.jocl.CL.clGetPlatformIDs;
import static org.jocl.CL.clGetPlatformInfo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.TempFolder;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;

/** Finds the OpenCL devices of every platform. The first platform is often a CPU one, with the GPU second. */
public final class OpenCl {
    /**
     * What a search found.
     *
     * @param problems a clause, with no full stop, for each driver or device that cannot be used
     */
    public record Found(List<Backend> devices, List<String> problems) {}

    private final List<Backend> devices = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private final Predicate<DeviceInfo> coresToSpare;

    private OpenCl(Predicate<DeviceInfo> coresToSpare) {
        this.coresToSpare = coresToSpare;
    }

    public static Found search() {
        return search(OpenClDevice::leavesCoresToSpare);
    }

    /** The same, with another rule for which devices are waited for by spinning. */
    static Found search(Predicate<DeviceInfo> coresToSpare) {
        if (!SystemLibrary.exists()) {
            return new Found(List.of(), List.of("No OpenCL library could be loaded"));
        }
        OpenCl search = new OpenCl(coresToSpare);
        try {
            CL.setExceptionsEnabled(true);
            search.platforms();
        } catch (LinkageError | UnsupportedOperationException e) {
            search.problems.add("JOCL, the bridge to OpenCL, does not load "
                    + TempFolder.fault().map(cause -> "(" + cause + ")").orElse("on this system"));
        } catch (CLException e) {
            search.problems.add("No working OpenCL driver was found (" + e.getMessage() + ")");
        }
        SignalHandlers.reclaim();
        if (search.devices.isEmpty() && search.problems.isEmpty()) {
            search.problems.add("No OpenCL driver offers a device");
        }
        return new Found(List.copyOf(search.devices), List.copyOf(search.problems));
    }

    private void platforms() {
        int[] count = new int[1];
        clGetPlatformIDs(0, null, count);
        cl_platform_id[] platforms = new cl_platform_id[count[0]];
        clGetPlatformIDs(platforms.length, platforms, null);
        for (cl_platform_id platform : platforms) {
            String name =
                    text((size, into, needed) -> clGetPlatformInfo(platform, CL_PLATFORM_NAME, size, into, needed));
            try {
                clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, null, count);
                cl_device_id[] ids = new cl_device_id[count[0]];
                clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, ids.length, ids, null);
                Stream.of(ids).forEach(id -> consider(platform, name, id));
            } catch (CLException e) {
                problems.add("The OpenCL driver '%s' offers no working device (%s)".formatted(name, e.getMessage()));
            }
        }
    }

    @SuppressWarnings(
            "deprecation") // OpenCL 2 has nothing in place of the query for unified memory, and still answers it
    private void consider(cl_platform_id platform, String platformName, cl_device_id id) {
        DeviceReport report = new DeviceReport(
                platformName,
                text((size, into, needed) -> clGetDeviceInfo(id, CL_DEVICE_NAME, size, into, needed)),
                text((size, into, needed) -> clGetDeviceInfo(id, CL_DEVICE_VERSION, size, into, needed)),
                longInfo(id, CL_DEVICE_TYPE),
                intInfo(id, CL_DEVICE_AVAILABLE) != 0,
                intInfo(id, CL_DEVICE_COMPILER_AVAILABLE) != 0,
                intInfo(id, CL.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0);
        report.problem(SystemLibrary.linkerIsOffThePath()).ifPresentOrElse(problems::add, () -> {
            DeviceListing listing = report.listing(
                    longInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE),
                    longInfo(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                    intInfo(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / Byte.SIZE); // the driver gives bits
            devices.add(new Backend(
                    listing, () -> OpenClDevice.open(listing.info(), platform, id, coresToSpare.test(listing.info()))));
        });
    }

    /** One of the {@code clGet…Info} calls, with its subject filled in. */
    @FunctionalInterface
    interface TextQuery {
        void ask(long size, @Nullable Pointer into, long @Nullable [] sizeNeeded);
    }

    static String text(TextQuery query) {
        long[] size = new long[1];
        query.ask(0, null, size);
        byte[] bytes = new byte[(int) size[0] + 1];
        query.ask(bytes.length, Pointer.to(bytes), null);
        return new String(bytes, UTF_8).replace('\0', ' ').strip();
    }

    private static int intInfo(cl_device_id id, int what) {
        int[] value = new int[1];
        clGetDeviceInfo(id, what, Integer.BYTES, Pointer.to(value), null);
        return value[0];
    }

    private static long longInfo(cl_device_id id, int what) {
        long[] value = new long[1];
        clGetDeviceInfo(id, what, Long.BYTES, Pointer.to(value), null);
        return value[0];
    }
}
