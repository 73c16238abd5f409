#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#define WG 64
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define SWAP(T, a, b) do { T tmp = (a); (a) = (b); (b) = tmp; } while (0)
#define PAD(n) ((n) + \
                ((n) >> 5))

//! reverse 128/64 in=128 out=128
__kernel void reverse(__global const int *in, __global int *out) {
    __local int tile[WG];
    int l = get_local_id(0);
    tile[l] = in[get_global_id(0)];
    SYNC();
    out[get_global_id(0)] = tile[WG - 1 - l];
}

//! reduce_interleaved 128/64 in=128 out=2 s=64
__kernel void reduce_interleaved(__global const int *in, __global int *out, __local int *s) {
    unsigned int tid = get_local_id(0);
    s[tid] = in[get_global_id(0)];
    SYNC();
    // With get_local_size(0) for WG, PoCL 3.1 loses this loop's sums.
    for (unsigned int k = 1; k < WG; k *= 2) {
        if (tid % (2 * k) == 0) s[tid] += s[tid + k];
        SYNC();
    }
    if (!tid) out[get_group_id(0)] = *s;
}

//! reduce_sequential 128/64 in=250 out=2 s=64 n=250
__kernel void reduce_sequential(__global const float *in, __global float *out, __local volatile float *s, uint n) {
    uint tid = get_local_id(0), i = get_group_id(0) * (get_local_size(0) * 2) + tid;
    s[tid] = (i < n ? in[i] : 0) + (i + WG < n ? in[i + WG] : 0.0f);
    #pragma unroll
    for (uint k = WG / 2; k > 0; k >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (tid < k) s[tid] += s[tid + k];
    }
    if (tid == 0) out[get_group_id(0)] = s[0];
}

float group_sum(__local float *scratch, float mine) {
    int me = get_local_id(0);
    scratch[me] = mine;
    SYNC();
    for (int k = get_local_size(0) / 2; k; k /= 2) {
        if (me < k) scratch[me] += scratch[me + k];
        SYNC();
    }
    float total = scratch[0];
    SYNC();
    return total;
}

//! centre 64/32 values~64
__kernel void centre(__global float *values) {
    __local float scratch[32];
    float x = values[get_global_id(0)];
    float mean = group_sum(scratch, x) / 32;
    values[get_global_id(0)] = x - mean + group_sum(scratch, floor(x));
}

//! dot_product 64/32 a=64 b=64 partial=2 scratch=32
__kernel void dot_product(__global const float4 *a, __global const float4 *b, __global float *partial, __local float *scratch) {
    partial[get_group_id(0)] = group_sum(scratch, dot(a[get_global_id(0)], b[get_global_id(0)]));
}

//! scan_two_buffers 128/64 in=128 out=128
__kernel void scan_two_buffers(__global const int *in, __global int *out) {
    __local int first[WG], second[WG];
    __local int *from = first, *to = second;
    int me = get_local_id(0);
    from[me] = in[get_global_id(0)];
    for (int d = 1; d < WG; d <<= 1) {
        SYNC();
        to[me] = me >= d ? from[me] + from[me - d] : from[me];
        SWAP(__local int *, from, to);
    }
    out[get_global_id(0)] = from[me];
}

//! scan_tree 64/64 in=128 out=128 n=128
__kernel void scan_tree(__global const uint *in, __global uint *out, int n) {
    __local uint temp[PAD(2 * WG)];
    int me = get_local_id(0), offset = 1;
    temp[PAD(me)] = in[me];
    temp[PAD(me + WG)] = in[me + WG];
    for (int d = n >> 1; d > 0; d >>= 1, offset *= 2) {
        SYNC();
        if (me < d) temp[PAD(offset * (2 * me + 2) - 1)] += temp[PAD(offset * (2 * me + 1) - 1)];
    }
    if (me == 0) temp[PAD(n - 1)] = 0;
    for (int d = 1; d < n; d *= 2) {
        offset >>= 1;
        SYNC();
        if (me < d) {
            int a = PAD(offset * (2 * me + 1) - 1), b = PAD(offset * (2 * me + 2) - 1);
            SWAP(uint, temp[a], temp[b]);
            temp[b] += temp[a];
        }
    }
    SYNC();
    out[me] = temp[PAD(me)];
    out[me + WG] = temp[PAD(me + WG)];
}

//! histogram 128/64 data=500 bins=25 n=500
__kernel void histogram(__global const uchar *data, __global uint *bins, int n) {
    __local uint mine[25];
    for (int b = get_local_id(0); b < 25; b += get_local_size(0)) mine[b] = 0;
    SYNC();
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) atom_inc(&mine[data[i] >> 2]);
    SYNC();
    if (get_local_id(0) < 25) atomic_add(bins + get_local_id(0), mine[get_local_id(0)]);
}

//! extremes 128/64 in=128 out=2
__kernel void extremes(__global const int *in, __global int2 *out) {
    __local int least, most;
    if (get_local_id(0) == 0) least = INT_MAX, most = INT_MIN;
    SYNC();
    atomic_min(&least, in[get_global_id(0)]);
    atomic_max(&most, in[get_global_id(0)]);
    SYNC();
    if (get_local_id(0) == 0) out[get_group_id(0)] = (int2) (least, most);
}

void atomic_add_float(volatile __global float *address, float value) {
    volatile __global uint *word = (volatile __global uint *) address;
    uint seen = atomic_or(word, 0), expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(word, expected, as_uint(as_float(expected) + value));
    } while (seen != expected);
}

//! float_total 64/32 in=64 total=1
__kernel void float_total(__global const float *in, __global float *total) {
    atomic_add_float(total, in[get_global_id(0)]);
}

//! bitonic_sort 128/64 keys~128 s=64
__kernel void bitonic_sort(__global int *keys, __local int *s) {
    const uint me = get_local_id(0);
    s[me] = keys[get_global_id(0)];
    SYNC();
    for (uint size = 2; size <= WG; size <<= 1)
        for (uint stride = size / 2; stride > 0; stride >>= 1) {
            uint partner = me ^ stride;
            bool ascending = (me & size) == 0;
            if (partner > me && (s[me] > s[partner]) == ascending) SWAP(int, s[me], s[partner]);
            SYNC();
        }
    keys[get_global_id(0)] = s[me];
}

//! odd_even_sort 16/16 a~32
__kernel void odd_even_sort(__global short *a) {
    __local int changed;
    int again;
    do {
        if (get_local_id(0) == 0) changed = 0;
        for (int phase = 0; phase < 2; phase++) {
            barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
            int i = 2 * get_local_id(0) + phase;
            if (i + 1 < 32 && a[i] > a[i + 1]) {
                SWAP(short, a[i], a[i + 1]);
                changed = 1;
            }
        }
        barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
        again = changed;
        SYNC();
    } while (again);
}

//! rank_sort 64/32 in=64 out=64
__kernel void rank_sort(__global const int *in, __global int *out) {
    int i = get_global_id(0), rank = 0;
    for (int j = 0; j < get_global_size(0); ++j) rank += in[j] < in[i] || (in[j] == in[i] && j < i);
    out[rank] = in[i];
}

//! compact 64/64 in=64 out=64 count=1
__kernel void compact(__global const int *in, __global int *out, __global int *count) {
    __local bool keep[WG];
    int me = get_local_id(0), place = 0;
    keep[me] = in[me] & 2;
    SYNC();
    for (int j = 0; j < me; j++) {
        if (!keep[j]) continue;
        place++;
    }
    if (keep[me]) out[place] = in[me];
    if (me == WG - 1) *count = place + keep[me];
}

//! stencil 128/64 in=128 out=128 n=128
#define RADIUS 3
__kernel void stencil(__global const int *in, __global int *out, int n) {
    __local int temp[WG + 2 * RADIUS];
    int g = get_global_id(0), l = get_local_id(0) + RADIUS;
    temp[l] = in[g];
    if (get_local_id(0) < RADIUS) {
        temp[l - RADIUS] = in[max(g - RADIUS, 0)];
        temp[l + WG] = in[min(g + WG, n - 1)];
    }
    SYNC();
    int sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++) sum += temp[l + k];
    out[g] = sum;
}
