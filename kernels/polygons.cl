// Labels each point with the first polygon that contains it.
//
// A point is inside when a ray to its right crosses an odd number of edges. The index
// spares nearly all of that work. It is a grid of cells followed by 16-byte records:
//
//   cell >= -1   the label of every point in the cell
//   cell <  -1   a border cell; its candidates start at record -cell
//
// A candidate is a header (label, edge count, crossings so far) and then the few edges
// that matter in this cell. The last candidate has no edges and contains everything.

// A fused multiply-add rounds once where Java rounds twice, and the labels would differ.
#pragma OPENCL FP_CONTRACT OFF

#define OUTSIDE (-1)

// An edge runs upwards, from (s0, s1) to (s2, s3). Two polygons that share it therefore
// get the same answer, and a point on their border belongs to exactly one of them.
int crosses(float4 edge, float x, float y) {
    return edge.s1 <= y && y < edge.s3
        && (edge.s2 - edge.s0) * (y - edge.s1) > (x - edge.s0) * (edge.s3 - edge.s1);
}

int test_candidates(__global const int4 *record, float x, float y) {
    while (true) {
        int4 header = *record++;
        int crossings = header.s2;
        for (int e = 0; e < header.s1; e++) {
            crossings += crosses(as_float4(*record++), x, y);
        }
        if (crossings & 1) {
            return header.s0;
        }
    }
}

__kernel void polygons(__global const float2 *points, __global int *labels, int count,
                       float pan_x, float pan_y, __global const int *index,
                       float cells_per_unit, int columns, int rows) {
    int i = get_global_id(0);
    if (i >= count) {
        return; // work-items come in whole groups, so the last few have no point
    }
    float2 point = points[i];
    float x = point.x + pan_x;
    float y = point.y + pan_y;

    // cells_per_unit is a power of two, so no rounding can pick the wrong cell.
    float column = floor(x * cells_per_unit) + columns / 2;
    float row = floor(y * cells_per_unit) + rows / 2;
    int label = OUTSIDE;
    if (column >= 0 && column < columns && row >= 0 && row < rows) {
        label = index[(int) row * columns + (int) column];
    }
    labels[i] = label >= OUTSIDE ? label : test_candidates((__global const int4 *) index - label, x, y);
}
