# The points east of Greenwich take one side of the branch, and the others wait.
title: A branch splits the warp
launch:
  global: 8
  warp: 8
  args:
    longitudes: [2, -74, 139, -3, -58, 37, 77, -99]
    labels: {count: 8}
  source: |
    __kernel void hemisphere(__global const int *longitudes,
                             __global int *labels) {
        int i = get_global_id(0);
        int x = longitudes[i];
        int label;
        if (x >= 0) {
            label = 1;
        } else {
            label = 2;
        }
        labels[i] = label;
    }
