#pragma OPENCL FP_CONTRACT OFF
#ifndef TILE
#  define TILE 8
#endif
#define AT(m, row, column, width) m[(row) * (width) + (column)]

//! transpose_plain 16x8/8x4 in=128 out=128
__kernel void transpose_plain(__global const float *in, __global float *out) {
    uint x = get_global_id(0), y = get_global_id(1);
    out[x * get_global_size(1) + y] = in[mad24(y, (uint) get_global_size(0), x)];
}

//! transpose_tiled 24x16/8x8 in=260 out=260 w=20 h=13
__kernel void transpose_tiled(__global const float *in, __global float *out, int w, int h) {
    __local float tile[TILE][TILE + 1];
    int2 l = {get_local_id(0), get_local_id(1)};
    int2 corner = (int2) (get_group_id(0), get_group_id(1)) * TILE;
    int2 from = corner + l, to = corner.yx + l;
    if (all(from < (int2) (w, h))) tile[l.y][l.x] = AT(in, from.y, from.x, w);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (to.x < h && to.y < w) AT(out, to.y, to.x, h) = tile[l.x][l.y];
}

//! multiply_plain 8x8/4x4 n=8 A=64 B=64 C=64
__kernel void multiply_plain(const int n, const __global float *A, const __global float *B, __global float *C) {
    int i = get_global_id(0), j = get_global_id(1), k;
    C[i * n + j] = 0.0;
    for (k = 0; k < n; k++) C[i * n + j] += A[i * n + k] * B[k * n + j];
}

//! multiply_tiled 16x16/8x8 n=16 A=256 B=256 C=256
__kernel void multiply_tiled(int n, __global const float *A, __global const float *B, __global float *C) {
    const int row = get_local_id(1), column = get_local_id(0);
    __local float As[TILE][TILE];
    __local float Bs[TILE][TILE];
    float sum = 0.0f;
    for (int t = 0; t < n / TILE; t++) {
        As[row][column] = AT(A, get_global_id(1), t * TILE + column, n);
        Bs[row][column] = AT(B, t * TILE + row, get_global_id(0), n);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 4
        for (int k = 0; k < TILE; k++) sum = fma(As[row][k], Bs[k][column], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    AT(C, get_global_id(1), get_global_id(0), n) = sum;
}

//! matrix_vector 8/8 m=32 v=4 out=8
__kernel void matrix_vector(__global const float4 *m, __constant float4 *v, __global float *out) {
    float4 sums = 0;
    for (int k = 0; k < 4; k++) sums += m[get_global_id(0) * 4 + k] * v[k];
    sums.lo += sums.hi;
    out[get_global_id(0)] = sums.s0 + sums.s1;
}

//! sparse_rows 16/16 columns=80 values=80 x=100 y=16
__constant int STARTS[17] = {0, 2, 2, 9, 10, 18, 25, 25, 31, 40, 41, 55, 60, 62, 70, 77, 80};
__kernel void sparse_rows(__global const int *columns, __global const float *values, __global const float *x, __global float *y) {
    float sum = 0;
    for (int j = STARTS[get_global_id(0)], end = STARTS[get_global_id(0) + 1]; j < end; j++) sum += values[j] * x[columns[j]];
    y[get_global_id(0)] = sum;
}

__constant const int SOBEL[2][3][3] = {{{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}, {{-1, -2, -1}, {0}, {1, 2, 1}}};

int filter(__global const uchar *image, int x, int y, int w, int h, __constant const int weights[3][3]) {
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += weights[dy + 1][dx + 1] * AT(image, clamp(y + dy, 0, h - 1), clamp(x + dx, 0, w - 1), w);
    return sum;
}

//! sobel 16x8/8x4 image=128 out=128 w=16 h=8
__kernel void sobel(__global const uchar *image, __global uchar *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    AT(out, y, x, w) = min(abs(filter(image, x, y, w, h, SOBEL[0])) + abs(filter(image, x, y, w, h, SOBEL[1])), 255u);
}

//! life 8x8/4x4 old=64 next=64 n=8
__kernel void life(__global const char *old, __global char *next, int n) {
    int x = get_global_id(0), y = get_global_id(1), around = 0;
    for (int k = 0; k < 9; k++)
        if (k != 4) around += AT(old, (y + k / 3 - 1 + n) % n, (x + k % 3 - 1 + n) % n, n) & 1;
    AT(next, y, x, n) = around == 3 || (around == 2 && (AT(old, y, x, n) & 1));
}

void relax(__local float (*from)[TILE], __local float to[][TILE], int x, int y) {
    bool edge = x == 0 || y == 0 || x == TILE - 1 || y == TILE - 1;
    to[y][x] = edge ? from[y][x] : .25f * (from[y - 1][x] + from[y + 1][x] + from[y][x - 1] + from[y][x + 1]);
}

//! heat 8x8/8x8 plate~64 rounds=5
__kernel void heat(__global float *plate, int rounds) {
    local float grid[2][TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    grid[0][y][x] = AT(plate, y, x, TILE);
    for (int r = 0; r < rounds; r++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        relax(grid[r & 1], grid[!(r & 1)], x, y);
    }
    AT(plate, y, x, TILE) = grid[rounds % 2][y][x];
}

//! median 8x8/4x4 in=100 out=64
__kernel void median(__global const int *in, __global int *out) {
    __private int window[9];
    for (int k = 0; k < 9; k++) {
        int value = AT(in, get_global_id(1) + k / 3, get_global_id(0) + k % 3, 10), j = k;
        for (; j > 0 && window[j - 1] > value; j--) window[j] = window[j - 1];
        window[j] = value;
    }
    AT(out, get_global_id(1), get_global_id(0), 8) = window[4];
}

//! shortest_paths 8x8/8x8 d~64
__kernel void shortest_paths(__global uint *d) {
    size_t i = get_local_id(1), j = get_local_id(0);
    for (size_t k = 0; k < 8; k++) {
        uint best = min(AT(d, i, j, 8), AT(d, i, k, 8) + AT(d, k, j, 8));
        barrier(CLK_GLOBAL_MEM_FENCE);
        AT(d, i, j, 8) = best;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
