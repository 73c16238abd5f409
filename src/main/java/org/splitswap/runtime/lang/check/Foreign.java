package org.splitswap.runtime.lang.check;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Token;
import org.splitswap.runtime.lang.tree.Dialect;
import org.splitswap.runtime.lang.tree.External;

/** Words from outside the subset, from CUDA and from OpenCL's host API, with what to write instead. */
public final class Foreign {
    private static final Map<String, String> OUTSIDE = table("""
            double half DBL_MAX DBL_MIN DBL_EPSILON: use float
            lround lroundf lrint: cast the result of round()
            goto: use a loop with break or continue
            union: use a struct
            extern: a program is one file, so leave it out
            printf puts fprintf sprintf putchar scanf assert: nothing is printed or read; step through the run to see the variables
            malloc calloc realloc free alloca: use an array of a fixed size
            memset memcpy memmove: use a loop, or an initialiser such as {0}
            exit abort: use return
            rand srand time clock sleep usleep: a run must be the same every time
            _Complex _Atomic _Generic _Alignas _Alignof _Static_assert static_assert typeof asm __asm__: leave it out
            strlen strcpy strcmp: there are no strings
            """);
    /** Its keys are patterns. */
    private static final Map<String, String> OUTSIDE_OPENCL = table("""
            (convert_|as_)?((u?(char|short|int|long)|float)(3|8|16)|(double|half)(2|3|4|8|16)) v(load|store)(3|8|16|_half.*): use vectors of 2 or 4 floats or whole numbers
            convert_float[24]?_rt[enpz]: leave out the rounding
            image[123]d.*_t sampler_t (read|write)_image(f|i|ui) (__)?(read_only|write_only|read_write): use a __global buffer
            async_work_group_(strided_)?copy wait_group_events event_t prefetch: read and write through a pointer
            get_(max_|num_)?sub_group.* sub_group_barrier: use the whole work-group
            (sub|work)_group_(reduce_.*|scan_.*|broadcast|any|all): use __local memory and a barrier
            cross shuffle2? upsample rhadd mad_hi mad_sat ctz vec_step fract modf frexp ldexp i?logb remquo nextafter: write it with other functions
            sincos a(sin|cos|tan)h (tan|asin|acos|atan2?)pi erfc? [lt]gamma rootn (max|min)mag nan isnormal: write it with other functions
            is(not)?equal is(greater|less)(equal)? islessgreater is(un)?ordered: use a comparison
            get_(global|local)_linear_id get_enqueued_local_size: work it out from the ids and sizes
            atomic_(u?int|flag|fetch_.*|(load|store|exchange|compare_exchange).*): use an int, with atomic_add and its relatives
            memory_(scope|order)_.*: leave it out
            """);

    private static final Map<String, String> GUESSES = table("""
            get_group_size get_block_size get_work_group_size: 'get_local_size'
            get_thread_id get_item_id get_work_item_id get_id: 'get_global_id' or 'get_local_id'
            get_block_id get_work_group_id: 'get_group_id'
            syncthreads sync synchronize: barrier(CLK_LOCAL_MEM_FENCE)
            shared __shared: '__local'
            """);
    private static final Map<String, String> HABITS = table("""
            and: &&
            or: ||
            not: !
            elif: else if
            var let def function: a type, such as int or void
            boolean: bool
            Math math: the function's name alone
            None nil: 0
            define: #define
            include: #include
            """);
    private static final Map<String, String> CUDA_KERNEL = table("""
            __global__: __kernel
            __device__ __host__ __forceinline__: a plain function
            __shared__: __local
            __constant__: __constant
            threadIdx: get_local_id(0) for threadIdx.x
            blockIdx: get_group_id(0) for blockIdx.x
            blockDim: get_local_size(0) for blockDim.x
            gridDim: get_num_groups(0) for gridDim.x
            __syncthreads __syncwarp: barrier(CLK_LOCAL_MEM_FENCE)
            __shfl_sync __shfl_down_sync __shfl_xor_sync __ballot_sync: the same with __local memory and a barrier
            __expf: native_exp
            __logf: native_log
            __sinf: native_sin
            __cosf: native_cos
            __popc: popcount
            __clz: clz
            warpSize: a macro of your own
            __threadfence: mem_fence(CLK_GLOBAL_MEM_FENCE)
            atomicAdd: atomic_add
            atomicSub: atomic_sub
            atomicInc: atomic_inc
            atomicDec: atomic_dec
            atomicMin: atomic_min
            atomicMax: atomic_max
            atomicAnd: atomic_and
            atomicOr: atomic_or
            atomicXor: atomic_xor
            atomicExch: atomic_xchg
            atomicCAS: atomic_cmpxchg
            make_float2 make_float4 make_int2 make_int4: a vector literal, such as (float2) (x, y)
            """);
    private static final Map<String, String> HOST = table("""
            cudaStream_t cl_command_queue: the type queue
            cudaEvent_t cl_event: the type event
            cl_mem: the type buffer
            cl_int: int
            cudaStreamCreate cudaStreamCreateWithFlags clCreateCommandQueue clCreateCommandQueueWithProperties: new_queue()
            cudaMalloc clCreateBuffer: new_input() or new_output()
            cudaMallocHost cudaHostAlloc: new_staging()
            cudaFree cudaFreeHost clReleaseMemObject: release(b)
            cudaMemcpy cudaMemcpyAsync: upload(…) or readback(…)
            clEnqueueWriteBuffer: upload(…)
            clEnqueueReadBuffer clEnqueueMapBuffer: readback(…)
            <<< cudaLaunchKernel clEnqueueNDRangeKernel clSetKernelArg: compute(…)
            cudaStreamSynchronize clFinish: finish(q)
            cudaDeviceSynchronize: finish(q) for each queue
            cudaEventSynchronize clWaitForEvents: wait(e)
            cudaEventQuery clGetEventInfo: done(e)
            cudaEventCreate cudaEventRecord: the event that upload, compute or readback returns
            cudaStreamWaitEvent clEnqueueBarrierWithWaitList: the event as a further argument of the command that must wait
            """);
    private static final Set<String> CPP = Set.of(
            "class",
            "template",
            "namespace",
            "using",
            "new",
            "delete",
            "std",
            "::",
            "nullptr",
            "constexpr",
            "auto",
            "cout");

    private Foreign() {}

    private static Map<String, String> table(String lines) {
        Map<String, String> table = new LinkedHashMap<>();
        lines.lines()
                .map(line -> line.split(": ", 2))
                .forEach(row -> Stream.of(row[0].split(" ")).forEach(word -> table.put(word, row[1])));
        return table;
    }

    /** A file that is CUDA throughout gets all its words at once, and not one for each try. */
    public static Optional<CodeFault> explainCudaFile(List<Token> tokens) {
        if (tokens.stream().anyMatch(token -> token.is("__kernel"))) {
            return Optional.empty();
        }
        String advice = tokens.stream()
                .map(Token::text)
                .distinct()
                .flatMap(word -> Stream.ofNullable(CUDA_KERNEL.get(word))
                        .map(ours -> ours.contains(" for ") ? ours : ours + " for " + word))
                .collect(Collectors.joining("; "));
        return tokens.stream()
                .filter(token -> token.is("__global__"))
                .findFirst()
                .map(token -> token.fault(
                        "this is CUDA's dialect; in OpenCL C, write %s; and __global before the type of each pointer to a buffer"
                                .formatted(advice)));
    }

    private static Optional<String> insteadOfOpenCl(String word) {
        return OUTSIDE_OPENCL.entrySet().stream()
                .filter(entry -> word.matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** For a token that has no meaning where it stands. */
    public static Optional<CodeFault> explain(Token token, Dialect dialect) {
        String word = token.text();
        String quoted = "'" + word + "'";
        if (OUTSIDE.containsKey(word)) {
            return Optional.of(CodeFault.outsideSubset(token.place(), quoted, OUTSIDE.get(word)));
        }
        String reason;
        Optional<String> instead = insteadOfOpenCl(word);
        boolean cuda = word.matches("cuda[A-Z].*|<<<|dim3");
        if (instead.isPresent()) {
            reason = "%s is valid OpenCL C, but outside the subset that SplitSwap runs; %s"
                    .formatted(quoted, instead.get());
        } else if (dialect.kernels() && GUESSES.containsKey(word)) {
            reason = "%s is not declared; did you mean %s?".formatted(quoted, GUESSES.get(word));
        } else if (HABITS.containsKey(word)) {
            reason = "%s is not a word of C; write %s".formatted(quoted, HABITS.get(word));
        } else if (word.equals("stream") && !dialect.kernels()) {
            reason = "a stream is called a queue here";
        } else if (CUDA_KERNEL.containsKey(word)) {
            reason = "%s is CUDA's word; in OpenCL C, write %s%s"
                    .formatted(
                            quoted,
                            CUDA_KERNEL.get(word),
                            dialect.kernels()
                                    ? ""
                                    : ". But this is a host loop, which starts its kernel with compute(…)");
        } else if (cuda || word.matches("cl[A-Z].*|cl_[a-z].*")) {
            String advice = dialect.kernels()
                    ? "a kernel's file holds no host code, since the scenario launches the kernel"
                    : HOST.containsKey(word)
                            ? "here, use " + HOST.get(word)
                            : "the calls here are "
                                    + dialect.library().stream()
                                            .map(External::name)
                                            .collect(Collectors.joining(", "));
            reason = "%s belongs to %s; %s".formatted(quoted, cuda ? "CUDA" : "OpenCL's host API", advice);
        } else if (!dialect.kernels()
                && (Builtins.names(Dialect.OPENCL).contains(word)
                        || word.matches("__(kernel|global|local|constant|private)"))) {
            reason = quoted + " belongs in a kernel, and this is a host loop";
        } else if (CPP.contains(word)) {
            reason = quoted + " is C++, and this is C";
        } else {
            return Optional.empty();
        }
        return Optional.of(token.fault(reason));
    }
}
