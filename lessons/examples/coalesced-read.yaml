# The longitudes of strided-read, in an array of their own.
title: A coalesced read
launch:
  global: 8
  warp: 8
  args:
    longitudes: [2, -74, 139, -3, -58, 37, 77, -99]
    labels: {count: 8}
  source: |
    __kernel void east(__global const int *longitudes,
                       __global int *labels) {
        int i = get_global_id(0);
        int x = longitudes[i];
        labels[i] = x >= 0;
    }
