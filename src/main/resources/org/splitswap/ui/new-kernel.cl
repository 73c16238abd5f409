// Each work-item runs this once.
// Change it, and press Run.
__kernel void twice(__global const int *in,
                    __global int *out,
                    int count) {
    int i = get_global_id(0);
    if (i < count) {
        out[i] = 2 * in[i];
    }
}
