// Labels each point with its cell in a grid, numbered row by row.
// It does little more than move the bytes, so no labelling kernel can be much faster.

// A fused multiply-add rounds once where Java rounds twice, and the labels would differ.
#pragma OPENCL FP_CONTRACT OFF

#define OUTSIDE (-1)

__kernel void grid(__global const float2 *points, __global int *labels, int count,
                   float pan_x, float pan_y, float left, float bottom,
                   float cells_per_unit, int columns, int rows) {
    int i = get_global_id(0);
    if (i >= count) {
        return; // work-items come in whole groups, so the last few have no point
    }
    float2 point = points[i];
    float column = (point.x + pan_x - left) * cells_per_unit;
    float row = (point.y + pan_y - bottom) * cells_per_unit;

    // Test before the cast: NaN fails every comparison, and casting it is up to the driver.
    bool inside = column >= 0 && column < columns && row >= 0 && row < rows;
    labels[i] = inside ? (int) row * columns + (int) column : OUTSIDE;
}
