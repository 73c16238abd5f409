// Draws a sample of the labelled points into a picture, so that the labels can stay on
// the device. A pixel holds 0 for no point, 1 for outside, and n + 2 for label n.

#pragma OPENCL FP_CONTRACT OFF

__kernel void draw(__global const float2 *points, __global const int *labels, __global int *picture,
                   int count, int sample_size, float pan_x, float pan_y,
                   float scale, int width, int height) {
    int s = get_global_id(0);
    if (s >= sample_size) {
        return;
    }
    int i = sample_size < 2 ? 0 : (long) s * (count - 1) / (sample_size - 1);
    float x = (points[i].x + pan_x) * scale + width / 2;
    float y = (points[i].y + pan_y) * scale + height / 2;
    if (x >= 0 && x < width && y >= 0 && y < height) {
        // Where points share a pixel the largest label wins, whichever comes first.
        atomic_max(&picture[(int) y * width + (int) x], labels[i] + 2);
    }
}
