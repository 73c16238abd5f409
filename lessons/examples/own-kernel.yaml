# A kernel of your own: each point goes to the nearest of six airports. Move one, or add a seventh.
title: A kernel of your own
pipeline:
  frames: 6
  kernel: |
    #define AIRPORTS 6

    // Degrees east and north of the map's centre.
    __constant float2 airports[AIRPORTS] = {
        (float2) (-88, 45), (float2) (-46, -20), (float2) (9, 53),
        (float2) (37, 2), (float2) (77, 32), (float2) (122, 34)};

    __kernel void nearest_airport(__global const float2 *points,
                                  __global int *labels, int count,
                                  float pan_x, float pan_y) {
        int i = get_global_id(0);
        if (i >= count) {
            return;
        }
        float2 p = points[i] + (float2) (pan_x, pan_y);
        int nearest = 0;
        float least = INFINITY;
        for (int a = 0; a < AIRPORTS; a++) {
            float2 gap = p - airports[a];
            float squared = gap.x * gap.x + gap.y * gap.y;
            if (squared < least) {
                least = squared;
                nearest = a;
            }
        }
        labels[i] = nearest;
    }
