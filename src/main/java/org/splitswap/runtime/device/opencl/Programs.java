package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.CL_KERNEL_WORK_GROUP_SIZE;
import static org.jocl.CL.CL_PROGRAM_BUILD_LOG;
import static org.jocl.CL.clBuildProgram;
import static org.jocl.CL.clCreateKernel;
import static org.jocl.CL.clCreateProgramWithSource;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clGetKernelWorkGroupInfo;
import static org.jocl.CL.clGetProgramBuildInfo;
import static org.jocl.CL.clReleaseKernel;
import static org.jocl.CL.clReleaseProgram;
import static org.jocl.CL.clSetKernelArg;

import java.util.HashMap;
import java.util.Map;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Kernel;

/** Builds each kernel once, and launches it. */
final class Programs {
    /** A multiple of every GPU's warp size. Fixing it also means that PoCL compiles a kernel only once. */
    private static final int GROUP_SIZE = 256;

    /** If one of the JVM's faults reaches LLVM's {@linkplain SignalHandlers handler} in mid-build, it deletes the build's files. */
    private static final int BUILD_TRIES = 3;

    private record Built(cl_kernel kernel, int groupSize, String log) {}

    private final Context context;
    private final Map<Kernel, Built> built = new HashMap<>();

    private final String options;

    Programs(Context context, DeviceInfo device) {
        this.context = context;
        options = device.kind() == DeviceInfo.Kind.CPU ? "-D ON_CPU" : "";
    }

    Device.Build build(Kernel kernel) {
        return new Device.Build(built(kernel).groupSize(), built(kernel).log());
    }

    void enqueue(cl_command_queue queue, Command.Launch launch, cl_event @Nullable [] waits, cl_event event) {
        Built program = built(launch.kernel());
        for (int i = 0; i < launch.arguments().size(); i++) {
            Argument argument = launch.arguments().get(i);
            if (argument instanceof Argument.Int number) {
                clSetKernelArg(program.kernel(), i, Sizeof.cl_int, Pointer.to(new int[] {number.value()}));
            } else if (argument instanceof Argument.Real number) {
                clSetKernelArg(program.kernel(), i, Sizeof.cl_float, Pointer.to(new float[] {number.value()}));
            } else {
                cl_mem memory = OpenClBuffer.of(((Argument.Memory) argument).buffer());
                clSetKernelArg(program.kernel(), i, Sizeof.cl_mem, Pointer.to(memory));
            }
        }
        long groups = Math.max(1, (launch.items() + program.groupSize() - 1) / program.groupSize());
        clEnqueueNDRangeKernel(
                queue,
                program.kernel(),
                1,
                launch.first() == 0 ? null : new long[] {launch.first()},
                new long[] {groups * program.groupSize()},
                new long[] {program.groupSize()},
                waits == null ? 0 : waits.length,
                waits,
                event);
    }

    private Built built(Kernel kernel) {
        return built.computeIfAbsent(
                kernel, absent -> context.call("build the kernel " + kernel.function(), () -> compile(kernel)));
    }

    private Built compile(Kernel source) {
        cl_program program = program(source, BUILD_TRIES);
        cl_kernel kernel = clCreateKernel(program, source.function(), null);
        context.own(kernel, () -> clReleaseKernel(kernel));
        long[] most = new long[1];
        clGetKernelWorkGroupInfo(
                kernel, context.device(), CL_KERNEL_WORK_GROUP_SIZE, Sizeof.size_t, Pointer.to(most), null);
        return new Built(
                kernel,
                (int) Math.min(GROUP_SIZE, most[0]),
                OpenCl.text((size, into, needed) ->
                        clGetProgramBuildInfo(program, context.device(), CL_PROGRAM_BUILD_LOG, size, into, needed)));
    }

    private cl_program program(Kernel source, int tries) {
        cl_program program = clCreateProgramWithSource(context.id(), 1, new String[] {source.source()}, null, null);
        context.own(program, () -> clReleaseProgram(program));
        try {
            clBuildProgram(program, 0, null, options, null, null);
            return program;
        } catch (CLException e) {
            if (tries == 1) {
                throw e;
            }
            return program(source, tries - 1);
        } finally {
            SignalHandlers.reclaim();
        }
    }
}
