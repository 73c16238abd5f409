// A stand-in for a task that states only its time. It stirs the first words of the
// task's block, for as many rounds as the host has found to take that long.
// Each round needs the one before it, so no compiler can skip any.

__kernel void busy(__global uint *block, int words, int rounds) {
    int i = get_global_id(0);
    if (i >= words) {
        return;
    }
    uint value = block[i];
    for (int round = 0; round < rounds; round++) {
        value = (value ^ (value >> 7)) * 1664525u + 1u;
    }
    block[i] = value;
}
