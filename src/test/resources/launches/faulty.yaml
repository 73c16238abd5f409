title: A problem of every kind that ends
launch:
  global: 12
  local: 6
  warp: 4
  args:
    data: {count: 6, fill: index}
    scratch: {count: 4}
    table: [1, 2, 3]
  source: |
    __kernel void faulty(__global int *data, __local int *scratch, __constant int *table) {
        int i = get_local_id(0);
        int unset;
        int x = data[i - 1] + data[i * 1000] + table[i % 3] + data[0] + data[1];
        scratch[i] = x / i;
        data[i] = unset + scratch[3 - i % 4];
        if (i < 5)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
