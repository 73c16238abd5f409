// OpenCL lets these functions be off in their last places.

//! softmax 32/32 in=32 out=32
__kernel void softmax(__global const float *in, __global float *out) {
    float most = -FLT_MAX, sum = 0;
    for (int j = 0; j < 32; j++) most = fmax(most, in[j]);
    for (int j = 0; j < 32; j++) sum += exp(in[j] - most);
    out[get_global_id(0)] = exp(in[get_global_id(0)] - most) / sum;
}

//! potential 32/16 bodies=32 out=32 cache=16
__kernel void potential(__global const float4 *bodies, __global float *out, __local float4 *cache) {
    float4 me = bodies[get_global_id(0)];
    float sum = 0;
    for (int tile = 0; tile < get_num_groups(0); tile++) {
        cache[get_local_id(0)] = bodies[tile * get_local_size(0) + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < get_local_size(0); j++) {
            float4 d = cache[j] - me;
            d.w = 0.5f;
            sum += cache[j].w * rsqrt(dot(d, d));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sum;
}

//! polar 32/32 points=32 out=32
__kernel void polar(__global const float2 *points, __global float4 *out) {
    float2 p = points[get_global_id(0)] + 1;
    out[get_global_id(0)] = (float4) (length(p), degrees(atan2(p.y, p.x)), normalize(p));
}

//! curves 32/32 in=32 out=64
__kernel void curves(__global const float *in, __global float4 *out) {
    float x = in[get_global_id(0)] / 8;
    out[2 * get_global_id(0)] = (float4) (sinh(x), cosh(x), log1p(x), expm1(x));
    out[2 * get_global_id(0) + 1] = (float4) (smoothstep(1.0f, 3.0f, x), exp10(x), pown(x, 3) + fdim(x, 1), sin(x * M_PI_4_F / 2));
}
