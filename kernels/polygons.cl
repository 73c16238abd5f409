// Labels each point with the first polygon that contains it.
//
// A point is inside when a ray to its right crosses an odd number of edges. The index
// spares nearly all of that work. It is a grid of cells, in tiles of 8 x 8:
//
//   tile >= -1   the label of every point in the tile
//   tile <  -1   its 64 cells start at word -tile
//   cell >= -1   the label of every point in the cell
//   cell <  -1   a border cell; its candidates start at the 16-byte record -cell
//
// The tiles are few enough to stay in the nearest cache. A candidate is a header (label,
// edge count, squares, what else) and then the few edges that matter in this cell, the
// lowest first. For each of the cell's 4 x 4 squares the header has two bits: whether the
// crossings so far are odd, and whether an edge comes near enough that they have to be tested.

// A fused multiply-add rounds once where Java rounds twice, and the labels would differ.
#pragma OPENCL FP_CONTRACT OFF

#define OUTSIDE (-1)
#define TILE_BITS 3
#define IN_TILE(n) ((n) & ((1 << TILE_BITS) - 1))
#define NEAR_AN_EDGE 2

// Each look-up has to wait for the one before it. With two points at once, the waits overlap.
// More would take registers, which a GPU puts to better use in running more warps.
#define POINTS_PER_ITEM 2
#define EACH_POINT _Pragma("unroll") for (int k = 0; k < POINTS_PER_ITEM; k++)

// An edge runs upwards, from (s0, s1) to (s2, s3). Two polygons that share it therefore
// get the same answer, and a point on their border belongs to exactly one of them.
int crosses(float4 edge, float2 p) {
    return (edge.s1 <= p.y) & (p.y < edge.s3)
         & ((edge.s2 - edge.s0) * (p.y - edge.s1) > (p.x - edge.s0) * (edge.s3 - edge.s1));
}

#ifndef ON_CPU
#define round_down(value) ((int) floor(value))
#else
#define round_down(value) ((int) (value) - ((value) < (int) (value))) // floor would not be vectorised
#endif

// What the index says of a place. x and y count cells from the centre of the grid.
int look_up(__global const int *index, float x, float y, int columns, int rows) {
    bool on_grid = (fabs(x) < columns / 2) & (fabs(y) < rows / 2); // false for NaN too
    int column = round_down(on_grid ? x : 0) + columns / 2;
    int row = round_down(on_grid ? y : 0) + rows / 2;
    int tile = index[(row >> TILE_BITS) * (columns >> TILE_BITS) + (column >> TILE_BITS)];
    tile = on_grid ? tile : OUTSIDE;
    // Reading word 0 for nothing is cheaper than a branch that cannot be predicted.
    int cell = index[tile < OUTSIDE ? (IN_TILE(row) << TILE_BITS) + IN_TILE(column) - tile : 0];
    return tile < OUTSIDE ? cell : tile;
}

// Which of its cell's 16 squares a point is in.
int square_of(float2 p, float cells_per_unit) {
    return (round_down(p.y * 4 * cells_per_unit) & 3) * 4 + (round_down(p.x * 4 * cells_per_unit) & 3);
}

int test_candidates(__global const int4 *record, float2 p, float cells_per_unit) {
    int square = square_of(p, cells_per_unit);
    int label;
    do {
        int4 header = *record++;
        int bits = header.s2 >> 2 * square;
        int crossings = bits & 1;
        if (bits & NEAR_AN_EDGE) {
            for (int e = 0; e < header.s1; e++) {
                float4 edge = as_float4(record[e]);
                if (edge.s1 > p.y) {
                    break; // this edge lies above the ray, and so do all the rest
                }
                crossings += crosses(edge, p);
            }
        }
        record += header.s1;
        label = crossings & 1 ? header.s0 : header.s3;
    } while (label < OUTSIDE); // "what else" is a label, or -2 for the next candidate
    return label;
}

#ifndef ON_CPU

__kernel void polygons(__global const float2 *points, __global int *labels, int count,
                       float pan_x, float pan_y, __global const int *index,
                       float cells_per_unit, int columns, int rows) {
    // Neighbouring work-items take neighbouring points, so that their reads combine.
    int stride = get_local_size(0);
    int first = get_group_id(0) * stride * POINTS_PER_ITEM + get_local_id(0);
    if (first >= count) {
        return; // work-items come in whole groups, so the last few have no point
    }
    float2 p[POINTS_PER_ITEM];
    int found[POINTS_PER_ITEM];

    EACH_POINT p[k] = points[min(first + k * stride, count - 1)] + (float2) (pan_x, pan_y);

    // cells_per_unit is a power of two, so no rounding can pick the wrong cell.
    EACH_POINT found[k] = look_up(index, p[k].x * cells_per_unit, p[k].y * cells_per_unit, columns, rows);

    EACH_POINT {
        if (found[k] < OUTSIDE) {
            found[k] = test_candidates((__global const int4 *) index - found[k], p[k], cells_per_unit);
        }
        if (first + k * stride < count) {
            labels[first + k * stride] = found[k];
        }
    }
}

#else

// The same for a CPU, where one core runs a whole group. Its first work-item takes all the group's
// points, in long loops with no branch in them, which the compiler turns into vector instructions.
#define MOST_POINTS (256 * POINTS_PER_ITEM) // the host launches groups of at most 256

__kernel void polygons(__global const float2 *points, __global int *labels, int count,
                       float pan_x, float pan_y, __global const int *index,
                       float cells_per_unit, int columns, int rows) {
    if (get_local_id(0) > 0) {
        return;
    }
    int share = get_local_size(0) * POINTS_PER_ITEM;
    int first = get_group_id(0) * share;
    int n = min(share, count - first);
    float2 pan = (float2) (pan_x, pan_y);

    // A loop that holds a float2 would not be vectorised.
    __global const float *xy = (__global const float *) (points + first);
    int found[MOST_POINTS];
    for (int k = 0; k < n; k++) {
        float x = xy[2 * k] + pan_x;
        float y = xy[2 * k + 1] + pan_y;
        found[k] = look_up(index, x * cells_per_unit, y * cells_per_unit, columns, rows);
    }

    // Every point is written to the list, but only one in a border cell stays on it.
    int listed[MOST_POINTS];
    int borders = 0;
    for (int k = 0; k < n; k++) {
        labels[first + k] = found[k];
        listed[borders] = k;
        borders += found[k] < OUTSIDE;
    }

    // The first header settles most of those. With no branch between them, the reads overlap.
    __global const int4 *records = (__global const int4 *) index;
    int unsettled = 0;
    for (int b = 0; b < borders; b++) {
        int k = listed[b];
        int4 first_header = records[-found[k]];
        int bits = first_header.s2 >> 2 * square_of(points[first + k] + pan, cells_per_unit);
        int label = bits & 1 ? first_header.s0 : first_header.s3;
        labels[first + k] = label;
        listed[unsettled] = k;
        unsettled += ((bits & NEAR_AN_EDGE) != 0) | (label < OUTSIDE);
    }

    for (int u = 0; u < unsettled; u++) {
        int k = listed[u];
        labels[first + k] = test_candidates(records - found[k], points[first + k] + pan, cells_per_unit);
    }
}

#endif
