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
import java.util.List;
import java.util.Map;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Kernel;

/** Builds each kernel once, and launches it. */
final class Programs {
    /** The interpreter fuses no operations. The second line keeps the compiler's line numbers those of the user's text. */
    private static final String USERS_PREFACE = "#pragma OPENCL FP_CONTRACT OFF\n#line 1 \"kernel\"\n";

    /** In the interpreter, 0.5 is a float. */
    private static final String USERS_OPTIONS = "-cl-single-precision-constant";

    /** If one of the JVM's faults reaches LLVM's {@linkplain SignalHandlers handler} in mid-build, it deletes the build's files. */
    private static final int BUILD_TRIES = 3;

    /** {@code arguments} are those that it was last given, by their place. */
    private record Built(cl_kernel kernel, int groupSize, String log, Map<Integer, Argument> arguments) {}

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

    void enqueue(cl_command_queue queue, Command.Launch launch, cl_event @Nullable [] waits, @Nullable cl_event event) {
        Built program = built(launch.kernel());
        setArguments(program, launch.arguments());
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

    void enqueue(cl_command_queue queue, Command.NdRange range, cl_event @Nullable [] waits, cl_event event) {
        Built program = built(range.kernel());
        setArguments(program, range.arguments());
        clEnqueueNDRangeKernel(
                queue,
                program.kernel(),
                range.global().size(),
                null,
                range.global().stream().mapToLong(size -> size).toArray(),
                range.local().stream().mapToLong(size -> size).toArray(),
                waits == null ? 0 : waits.length,
                waits,
                event);
    }

    /** A kernel keeps its arguments from one launch to the next, and most of a frame's are those of the frame before. */
    private static void setArguments(Built program, List<Argument> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            Argument argument = arguments.get(i);
            if (!argument.equals(program.arguments().get(i))) {
                setArgument(program.kernel(), i, argument);
                program.arguments().put(i, argument);
            }
        }
    }

    private static void setArgument(cl_kernel kernel, int i, Argument argument) {
        if (argument instanceof Argument.Int number) {
            clSetKernelArg(kernel, i, Sizeof.cl_int, Word.of(number.value()));
        } else if (argument instanceof Argument.Real number) {
            clSetKernelArg(kernel, i, Sizeof.cl_float, Word.of(Float.floatToRawIntBits(number.value())));
        } else if (argument instanceof Argument.Bytes bytes) {
            clSetKernelArg(kernel, i, bytes.value().capacity(), Pointer.to(bytes.value()));
        } else if (argument instanceof Argument.Local local) {
            clSetKernelArg(kernel, i, local.bytes(), null);
        } else {
            clSetKernelArg(
                    kernel, i, Sizeof.cl_mem, Pointer.to(OpenClBuffer.of(((Argument.Memory) argument).buffer())));
        }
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
                (int) Math.min(source.groupSize(), most[0]),
                OpenCl.text((size, into, needed) ->
                        clGetProgramBuildInfo(program, context.device(), CL_PROGRAM_BUILD_LOG, size, into, needed)),
                new HashMap<>());
    }

    private cl_program program(Kernel source, int tries) {
        String text = (source.usersOwn() ? USERS_PREFACE : "") + source.source();
        cl_program program = clCreateProgramWithSource(context.id(), 1, new String[] {text}, null, null);
        context.own(program, () -> clReleaseProgram(program));
        try {
            clBuildProgram(program, 0, null, source.usersOwn() ? USERS_OPTIONS : options, null, null);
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
