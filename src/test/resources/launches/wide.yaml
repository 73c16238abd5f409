title: Long values, calls and loops in the widest warp
launch:
  global: 100
  warp: 64
  args:
    points_with_a_long_name: {count: 2000, fill: random}
    sums: {count: 3}
  source: |
    float far(float2 p) {
        if (p.x < 0.25f) return 0;
        return p.x * p.x + p.y * p.y;
    }

    __kernel void wide(__global const float2 *points_with_a_long_name, __global long *sums) {
        int i = get_global_id(0);
        float2 p = points_with_a_long_name[i * 19];
        long large = 1234567890123L * i;
        for (int turn = 0; turn < i % 3; turn++) {
            if (far(p) > 0.9f) break;
            large += turn;
        }
        switch (i % 4) {
        case 0: return;
        case 1: large = -large; break;
        }
        sums[i % 3] += large;
    }
