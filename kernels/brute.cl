// Labels each point with the first polygon that contains it, the slow way: by testing
// every edge of each polygon whose box holds the point. Compare polygons.cl.
//
// A polygon is a header (label, edge count), its box, and then its edges, 16 bytes each.

// A fused multiply-add rounds once where Java rounds twice, and the labels would differ.
#pragma OPENCL FP_CONTRACT OFF

#define OUTSIDE (-1)

__kernel void polygons_brute(__global const float2 *points, __global int *labels, int count,
                             float pan_x, float pan_y, __global const int4 *record, int polygons) {
    int i = get_global_id(0); // a long run is launched in pieces, each with its own offset
    if (i >= count) {
        return;
    }
    float x = points[i].x + pan_x;
    float y = points[i].y + pan_y;
    int label = OUTSIDE;
    for (int p = 0; p < polygons && label == OUTSIDE; p++) {
        int4 header = record[0];
        float4 box = as_float4(record[1]);
        if (x >= box.s0 && y >= box.s1 && x <= box.s2 && y <= box.s3) {
            int crossings = 0;
            for (int e = 0; e < header.s1; e++) {
                float4 edge = as_float4(record[2 + e]);
                crossings += edge.s1 <= y && y < edge.s3
                    && (edge.s2 - edge.s0) * (y - edge.s1) > (x - edge.s0) * (edge.s3 - edge.s1);
            }
            label = crossings & 1 ? header.s0 : OUTSIDE;
        }
        record += 2 + header.s1;
    }
    labels[i] = label;
}
