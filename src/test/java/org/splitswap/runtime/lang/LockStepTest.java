package org.splitswap.runtime.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.tree.Pointers;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

class LockStepTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8, 64})
    void aGroupMeetsAtItsBarriersEvenInsideAFunction(int warp) {
        int[] sums = Kernels.run("""
                void fold(__local int *sums, int me, int step) {
                    if (me < step) sums[me] += sums[me + step];
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                kernel void k(global int *out) {
                    local int sums[16];
                    int me = get_local_id(0);
                    sums[me] = get_global_id(0);
                    barrier(CLK_LOCAL_MEM_FENCE);
                    for (int step = get_local_size(0) / 2; step > 0; step >>= 1) fold(sums, me, step);
                    if (me == 0) out[get_group_id(0)] = sums[0];
                }
                """, 2, KernelLaunch.Range.of(32, 16, warp));
        assertThat(sums).containsExactly(120, 376);
    }

    @Test
    void workItemsKnowTheirPlaceInTwoDimensions() {
        String body =
                "out[get_global_id(1) * get_global_size(0) + id] = get_work_dim() * 100000 + get_num_groups(1) * 10000"
                        + " + get_group_id(1) * 1000 + get_group_id(0) * 100 + get_local_id(1) * 10 + get_local_id(0) + get_global_id(2);";
        assertThat(IntStream.of(Kernels.run(Kernels.inKernel(body), 16, new KernelLaunch.Range(2, 4, 4, 2, 2, 3)))
                        .map(value -> value - 220_000)
                        .toArray())
                .containsExactly(0, 1, 100, 101, 10, 11, 110, 111, 1000, 1001, 1100, 1101, 1010, 1011, 1110, 1111);
    }

    @Test
    void lanesPartAndMeetAgainUnderTheEyesOfAnObserver() {
        List<String> seen = new ArrayList<>();
        Kernels.run(Kernels.inKernel("""
                if (id < 1)
                    id += 0;
                else if (id == 3)
                    return;
                out[id] = 1;"""), 4, KernelLaunch.Range.of(4, 4, 4), new Observer() {
            @Override
            public void statement(Warp warp, Place place) {
                seen.add(place.line() + ":" + Long.toBinaryString(warp.activeLanes()));
            }

            @Override
            public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
                seen.add(access + " " + warp.memory().objectOf(pointers[2]).path(Pointers.offset(pointers[2]), bytes));
            }
        });
        assertThat(seen).containsExactly("2:1111", "3:1111", "4:1", "5:1110", "6:1000", "7:111", "WRITE out[2]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            int4 v = (int4) (1, 2, 3, 4); v = v.wzyx; v.xy = v.yx; *o = v; => 3 4 2 1
            int2 a = (int2) (1, 2); *o = (int4) (a.y, a, 7) * 2 + (int4) 1; => 5 3 5 15
            *o = (int4) (1, 5, 3, 0) > 2; => 0 -1 -1 0
            int4 v = {1, -5, 3}; *o = v > 0 ? v : (int4) (9); => 1 9 3 9
            o->hi = (int2) (5, 6); o->odd += 1; o->s0--; => -1 1 5 7
            float2 p = (float2) (3, 4); *o = (int4) (length(p), dot(p, p), distance(p, 2 * p), normalize(p).y * 10); => 5 25 5 8
            *o = convert_int4(clamp((float4) (-2.5f, 0.5f, 1.9f, 9), -1.0f, 2.0f)); => -1 0 1 2
            *o = (int4) (as_int(1.0f), any((int2) (0, -1)), all((int2) (0, -1)), select(1, 2, 5)); => 1065353216 1 0 2
            uchar2 c = (uchar2) (200, 100); c += c; *o = (int4) (c.x, c.y, popcount(-1), clz(1u)); => 144 200 32 31
            *o = !(int4) (0, 1, 0, 2) || (int4) (0, 0, 1, 1); => -1 0 -1 -1
            __constant int t[2][2] = {{1, 2}, {3, 4}}; *o = (int4) (t[1][0], t[0][1], sizeof t, abs(-3)); => 3 2 16 3
            atomic_add(out, 5); atomic_dec(out); out[1] = atomic_cmpxchg(out, 4, 9); atomic_min(out + 2, -2); => 9 4 -2 0
            *o = (int4) (round(-2.5f), floor(-0.5f), pow(2.0f, 10.0f), fmod(7.5f, 2.0f) * 2); => -3 -1 1024 3
            """)
    void vectorsAndBuiltInsFollowOpenCl(String body, String expected) {
        int[] out = Kernels.run(
                Kernels.inKernel("__global int4 *o = (__global int4 *) out;" + body),
                4,
                KernelLaunch.Range.of(1, 1, 4));
        assertThat(IntStream.of(out).mapToObj(Integer::toString)).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            int i = threadIdx.x; => 'threadIdx' is CUDA's word; in OpenCL C, write get_local_id(0) for threadIdx.x
            __shared__ int t[4]; => write __local
            __syncthreads(); => write barrier(CLK_LOCAL_MEM_FENCE)
            __local int t = 0; => a __local variable cannot have an initialiser
            barrier(); => write barrier(CLK_LOCAL_MEM_FENCE)
            out[id] = convert_float_rtz(1); => is valid OpenCL C, but outside the subset
            float2 v = 0; v.z = 1; => a float2 has no component 'z'
            int2 v = (float2) (1, 2); => use convert_int2()
            atomic_inc(out[0]); => must be the address of an int or uint in __global or __local memory
            out[id] = get_globl_id(0); => did you mean 'get_global_id'?
            """)
    void aMistakeSaysWhereAndWhy(String body, String expected) {
        assertThatThrownBy(() -> Kernels.run(Kernels.inKernel(body), 8, KernelLaunch.Range.of(8, 4, 2)))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(expected);
    }
}
