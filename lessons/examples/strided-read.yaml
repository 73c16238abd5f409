# Each city is 4 numbers, so neighbouring lanes read 16 bytes apart. Compare coalesced-read.
title: A strided read
launch:
  global: 8
  warp: 8
  args:
    cities:
      - {x: 2, y: 49, people: 11, country: 1}
      - {x: -74, y: 41, people: 19, country: 2}
      - {x: 139, y: 36, people: 37, country: 3}
      - {x: -3, y: 40, people: 7, country: 4}
      - {x: -58, y: -35, people: 15, country: 5}
      - {x: 37, y: -1, people: 5, country: 6}
      - {x: 77, y: 29, people: 32, country: 7}
      - {x: -99, y: 19, people: 22, country: 8}
    labels: {count: 8}
  source: |
    typedef struct { int x, y, people, country; } City;

    __kernel void east(__global const City *cities,
                       __global int *labels) {
        int i = get_global_id(0);
        int x = cities[i].x;
        labels[i] = x >= 0;
    }
