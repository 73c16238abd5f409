// Each line that starts with //! is a launch: see TestLaunches.
#pragma OPENCL FP_CONTRACT OFF

//! vector_add 128/32 a=100 b=100 c=100 n=100
__kernel void vector_add(__global const float *a, __global const float *b, __global float *c, const unsigned int n)
{
    size_t id = get_global_id(0);
    if (id < n)
        c[id] = a[id] + b[id];
}

//! saxpy 32/16 alpha=2.5 x=100 y~100 n=100
kernel void saxpy(float alpha, global const float * restrict x, global float * restrict y, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        y[i] = alpha * x[i] + y[i];
}

//! pointer_walk 16/8 in=64 out=16
__kernel void pointer_walk(const __global int* in, __global long* out) {
    const __global int *p = in + 4 * get_global_id(0), *const end = p + 4;
    long product = 1L;
    while (p != end) product *= *p++ + 1000;
    *(out + get_global_id(0)) = product + (end - in);
}

//! collatz 64/64 steps=64
__kernel void collatz(__global ushort *steps) {
    ulong n = get_global_id(0) + 1;
    ushort count = 0;
    do {
        n = (n & 1) ? 3 * n + 1 : n >> 1;
        ++count;
    } while (n != 1UL);
    steps[get_global_id(0)] = count;
}

static inline uint wang_hash(uint seed) {
    seed = (seed ^ 61u) ^ (seed >> 16);
    seed *= 9;
    seed ^= seed >> 4;
    seed *= 0x27d4eb2d;
    return seed ^ (seed >> 15);
}

float next_random(uint *state) {
    *state = *state * 1664525u + 1013904223U;
    return (*state >> 8) * 0x1.0p-24f;
}

//! monte_carlo 64/32 hits=1 tries=20
__kernel void monte_carlo(volatile __global uint *hits, int tries) {
    uint state = wang_hash((uint)get_global_id(0)), inside = 0;
    while (tries--) {
        float x = next_random(&state), y = next_random(&state);
        inside += x * x + y * y <= 1.f;
    }
    atomic_add(hits, inside);
}

//! mandelbrot 16x12/8x4 out=192 most=30
__kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void mandelbrot(__global uchar *out, int most) {
    const int px = get_global_id(0), py = get_global_id(1);
    const float2 c = (float2)(px / 8.0f - 1.5f, py / 4.0f - 1.5f);
    float2 z = (float2)(0.0f);
    int i;
    for (i = 0; i < most; i++) {
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        if (z.x * z.x + z.y * z.y > 4.0f) break;
    }
    out[py * get_global_size(0) + px] = (uchar)(255 * i / most);
}

enum operation { ADD, SUBTRACT, MULTIPLY, HALVE = 5, };

//! calculator 64/32 code=64 values~64
__kernel void calculator(__constant uchar *code, __global int *values) {
    int i = get_global_id(0);
    switch ((enum operation) (code[i] % 6)) {
    case ADD: values[i] += 3; break;
    case SUBTRACT: values[i] -= 200; /* falls through */
    case HALVE: { int old = values[i]; values[i] = old / 2; break; }
    case MULTIPLY: values[i] *= -7; return;
    default: values[i] = ~values[i];
    }
    values[i] %= 17;
}

//! caesar 64/16 text=64 out=64 shift=3
__kernel void caesar(__global const char *text, __global char *out, char shift) {
    char c = text[get_global_id(0)];
    bool upper = c >= 'A' && c <= 'Z';
    out[get_global_id(0)] = upper ? (c - 'A' + shift) % 26 + 'A' : c == '\n' ? '\0' : c;
}

//! sieve 32/32 composite=200 n=200
__kernel void sieve(__global char *composite, int n) {
    int p = get_global_id(0) + 2;
    for (int m = p * p; m < n; m += p) composite[m] = true;
}

int gcd(int, int);

//! euclid 64/32 in=65 out=64
__kernel void euclid(__global const int in[], __global int out[]) {
    out[get_global_id(0)] = gcd(in[get_global_id(0)], in[get_global_id(0) + 1]);
}

int gcd(int a, int b) {
    for (int t; b; t = b, b = a % b, a = t) {}
    return a;
}

//! bits 64/32 in=64 out=64
__kernel void bits(__global const uint *in, __global uint4 *out) {
    uint x = wang_hash(in[get_global_id(0)]);
    out[get_global_id(0)] = (uint4)(rotate(x, x >> 3) ^ mul_hi(x, 0x9E3779B9u), hadd(x, ~0u) + popcount(x) + clz(x),
        add_sat(x, x) - sub_sat(x, 1u << 31) + mad24(x & 255, 3u, 1u),
        bitselect(x, ~x, 0x0F0F0F0Fu) + abs_diff((int) x, 5) + mul_hi((int) x, -77) + rotate((uchar) x, (uchar) 3));
}

//! quantise 32/32 in=32 bytes=32 whole=32
__kernel void quantise(__global const float4 *in, __global uchar4 *bytes, __global int4 *whole) {
    int i = get_global_id(0);
    float4 v = in[i] - 8.0f;
    bytes[i] = convert_uchar4_sat_rte(v * 21.0f);
    whole[i] = (int4)(convert_int_rtn(v.x), convert_int_rtp(v.y), convert_char_sat(i * 20 - 300), convert_int_sat(v.w * 1e9f));
}

//! grey 32/16 pixels=32 out=32
__kernel void grey(__global const uchar4 *pixels, __global uchar4 *out) {
    uchar4 p = pixels[get_global_id(0)];
    uchar y = (uchar) (0.25f * p.x + 0.5f * p.y + 0.25f * p.z);
    out[get_global_id(0)] = (uchar4) (y, y, y, p.w);
}

//! four_at_once 16/8 in=66 out=64
__kernel void four_at_once(__global const float *in, __global float *out) {
    size_t i = get_global_id(0);
    float own[4];
    vstore4(vload4(i, in) + vload4(i, in + 2).wzyx, 0, own);
    vstore2(vload2(1, own), 2 * i, out);
    vstore2(select(vload2(0, own), (float2) -1, vload2(0, own) > 20), 2 * i + 1, out);
}

//! binary_search 32/32 keys=32 found=32
__kernel void binary_search(__global const int *keys, __global int *found) {
    const int primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};
    int low = 0, high = sizeof(primes) / sizeof(primes[0]) - 1, at = -1;
    while (low <= high && at < 0) {
        int middle = low + ((high - low) >> 1);
        if (primes[middle] == keys[get_global_id(0)]) at = middle;
        else if (primes[middle] < keys[get_global_id(0)]) low = middle + 1;
        else high = middle - 1;
    }
    found[get_global_id(0)] = at;
}
