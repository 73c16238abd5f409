# The eastern edge of a bounding box. Each round halves the candidates, and all four warps meet after it.
title: A reduction, with warps gathering at barriers
launch:
  global: 16
  warp: 4
  args:
    longitudes: [2, -74, 116, -3, -58, 37, 77, -99, 13, 31, -43, 101, -118, 139, 18, -79]
    east: {count: 1}
  source: |
    __kernel void eastmost(__global const int *longitudes,
                           __global int *east) {
        __local int best[16];
        int i = get_local_id(0);
        best[i] = longitudes[i];
        for (int reach = 8; reach > 0; reach /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (i < reach)
                best[i] = max(best[i], best[i + reach]);
        }
        if (i == 0)
            east[0] = best[0];
    }
