// Give each point a label: any int. The map colours the points by it, and -1 is grey.
// One work-item runs for each point, in work-groups of 256.

__kernel void label(__global const float2 *points, __global int *labels, int count,
                    float pan_x, float pan_y) {
    int i = get_global_id(0);
    if (i >= count) {
        return; // work-items come in whole groups, so the last few have no point
    }
    // From the map's centre. On the world, x is about -180 to 180, and y -90 to 90.
    float x = points[i].x + pan_x;
    float y = points[i].y + pan_y;

    labels[i] = (int) floor((x + 180) / 30); // stripes, 30 wide
}
