# One spare word in each row of bank-conflict moves each row on by one bank.
title: Padding cures the bank conflict
launch:
  global: 8
  warp: 8
  args:
    longitudes: [2, -74, 139, -3, -58, 37, 77, -99]
    labels: {count: 8}
  source: |
    __kernel void nearer(__global const int *longitudes,
                         __global int *labels) {
        __local int far[8][33]; // a row for each point
        int i = get_local_id(0);
        int x = longitudes[i];
        far[i][0] = abs(x + 80);
        far[i][1] = abs(x - 60);
        labels[i] = far[i][1] < far[i][0];
    }
