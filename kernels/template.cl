// Give each point a label: any int. The map colours the points by it,
// and -1 is grey. There is a work-item for each point, 256 in a group.

__kernel void stripes(__global const float2 *points,
                      __global int *labels, int count,
                      float pan_x, float pan_y) {
    int i = get_global_id(0);
    if (i >= count) {
        return; // the last group has more work-items than points
    }
    // From the map's centre. On the world, x is about -180 to 180.
    float x = points[i].x + pan_x;
    float y = points[i].y + pan_y;

    labels[i] = (int) floor((x + 180) / 30);
}
