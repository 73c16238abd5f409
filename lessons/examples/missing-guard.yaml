# There are 13 points, and whole work-groups make 16 work-items. The second group has three too many.
title: A missing guard
launch:
  global: 16
  local: 8
  warp: 8
  args:
    longitudes: [2, -74, 116, -3, -58, 37, 77, -99, 13, 31, -43, 101, -118]
    labels: {count: 13}
    count: 13
  source: |
    __kernel void east(__global const int *longitudes,
                       __global int *labels, int count) {
        int i = get_global_id(0);
        int x = longitudes[i];
        labels[i] = x >= 0;
    }
