package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a kernel's author is told. A row is a kernel's body, after what stands before its §. */
class KernelMessagesTest {
    private static void compile(String row) {
        int split = row.indexOf('§');
        Kernels.compile(row.substring(0, Math.max(0, split)).replace('¶', '\n') + "\n"
                + Kernels.inKernel(row.substring(split + 1)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
        int local = get_local_id(0); => 4:5: 'local' is a reserved word in OpenCL C
        void f(int global) {} § => 'global' is a reserved word
        if (id < 4) { __local int t[4]; } => in the outermost block of a __kernel function
        void f() { __local int t[4]; } § => in the outermost block of a __kernel function
        __local int t[get_local_size(0)]; => as a __local pointer among the kernel's parameters
        __local int n = 0; => let one work-item set it, before a barrier
        __global int counter = 0; § => give the kernel a buffer for it
        int *p = out; => write __global before its type
        __local int *p = out; => one points to __local memory and the other to __global memory
        __kernel f(__global int *a) {} § => expected a type before 'f', such as void
        __kernel void f(int *a) {} § => must say which memory it points to
        __kernel void f(__global int **a) {} § => row * width + column
        __kernel void f(_global int *a) {} § => did you mean '__global'?
        _kernel void f() {} § => did you mean '__kernel'?
        __kernel void f(__global__ int *a) {} § => before a pointer, OpenCL C has __global
        __kernel void f(read_only image2d_t a) {} § => 'read_only' is valid OpenCL C, but outside
        out[get_group_size(0)] = 1; => did you mean 'get_local_size'?
        out[get_thread_id(0)] = 1; => did you mean 'get_global_id' or 'get_local_id'?
        barrier(); => write barrier(CLK_LOCAL_MEM_FENCE)
        syncthreads(); => did you mean barrier(CLK_LOCAL_MEM_FENCE)?
        out[threadIdx.x] = 1; => write get_local_id(0) for threadIdx.x
        out[id] = __expf(1); => write native_exp
        atomic_add(out[0], 1); => such as &counts[i]
        __local float sum; atomic_add(&sum, 1); => OpenCL has no atomic_add for a float
        atomic_fetch_add_explicit(out, 1, memory_order_relaxed); => is valid OpenCL C, but outside
        float3 v; => 'float3' is valid OpenCL C, but outside the subset that SplitSwap runs; use vectors of 2 or 4
        out[id] = isgreater(1.0f, 2.0f); => use a comparison
        out[id] = asinh(1.0f); => 'asinh' is valid OpenCL C, but outside
        float2 v; v.xx = v; => names a component twice
        float2 v; float *p = &v.x; => a vector's component has no address
        float4 v = 1; if (v > 0) {} => test it with any() or all()
        out[id] = id ** 2; => C has no '**'
        out[id] = int(1.5f); => put it in brackets, as in (int) (…)
        out[id] = out.length; => 'out' does not know its length
        out[id] = Math.sqrt(2); => the function's name alone
        out[id] = 1.5L; => the only real type is float
        out[id] = DBL_MAX; => 'DBL_MAX' is valid C, but outside
        """)
    void aMistakeSaysWhatToWrite(String row, String expected) {
        assertThatThrownBy(() -> compile(row))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "__attribute__((opencl_unroll_hint(2))) for (int i = 0; i < 2; i++) out[id]++;",
                "__global int *const __restrict__ p = out; int local *q; uintptr_t n = 0;",
                "#if __OPENCL_C_VERSION__ != CL_VERSION_1_2 || !__ENDIAN_LITTLE__¶#error¶#endif §",
                "struct { int length; } s = {1}, *p = &s; out[id] = s.length * *&p->length;"
            })
    void whatOnlyLooksLikeAMistakeCompiles(String row) {
        assertThatNoException().isThrownBy(() -> compile(row));
    }
}
