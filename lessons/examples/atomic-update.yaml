# An atomic reads, adds and writes before the next lane has its turn.
title: An atomic loses no update
launch:
  global: 8
  warp: 8
  args:
    labels: [0, 2, 1, 2, 3, 2, 0, 1]
    counts: {count: 4}
  source: |
    __kernel void count(__global const int *labels,
                        __global int *counts) {
        int i = get_global_id(0);
        int label = labels[i];
        atomic_inc(&counts[label]);
    }
