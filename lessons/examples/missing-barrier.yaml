# Each of the 8 work-items fetches one centre for all, but nothing makes the first warp wait for the second.
title: A missing barrier
launch:
  global: 8
  warp: 4
  args:
    centres: [2, -74, 139, -3, -58, 37, 77, -99]
    labels: [5, 1, 7, 3, 0, 2, 6, 3]
    homes: {count: 8}
  source: |
    __kernel void home(__global const int *centres,
                       __global const int *labels,
                       __global int *homes) {
        __local int near[8];
        int i = get_local_id(0);
        near[i] = centres[i];
        int label = labels[i];
        homes[i] = near[label];
    }
