title: Two dimensions, and whole warps
launch:
  global: [32, 16]
  local: [16, 16]
  args:
    in: {count: 512, fill: random}
    out: {count: 512}
  source: |
    __kernel void transpose(__global const float *in, __global float *out) {
        __local float tile[16][16];
        int x = get_local_id(0), y = get_local_id(1);
        int left = get_group_id(0) * 16;
        tile[y][x] = in[y * 32 + left + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        out[(left + y) * 16 + x] = tile[x][y];
    }
