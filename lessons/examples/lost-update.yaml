# Lanes with the same label all read the old count before any of them writes. Compare atomic-update.
title: Lost updates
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
        counts[label] = counts[label] + 1;
    }
