// Counts the points of each cluster. counts[0] is "outside", and counts[n + 1] is label n.
//
// Millions of atomic additions to a few global counters would queue behind each other.
// So each work-group first counts its share in local memory, and adds its totals once.

#define LOCAL_BINS 1024 // 4K, well within the 32K of local memory that every device has

// On a CPU one core runs a whole group, so one work-item may as well count for all, with no atomics.
#ifdef ON_CPU
#define COUNTERS 1
#define ADD_ONE(counter) (counter)++
#else
#define COUNTERS group_size
#define ADD_ONE(counter) atomic_inc(&(counter))
#endif

__kernel void count_labels(__global const int *labels, __global int *counts,
                           int count, int bins, int labels_per_item) {
    __local int local_counts[LOCAL_BINS];
    int me = get_local_id(0);
    int group_size = get_local_size(0);
    int local_bins = min(bins, LOCAL_BINS);

    for (int bin = me; bin < local_bins; bin += group_size) {
        local_counts[bin] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    int first = get_group_id(0) * group_size * labels_per_item;
    int end = min(count, first + group_size * labels_per_item);
    for (int i = first + me; i < end && me < COUNTERS; i += COUNTERS) {
        uint bin = (uint) labels[i] + 1;
        if (bin < local_bins) {
            ADD_ONE(local_counts[bin]);
        } else if (bin < bins) {
            atomic_inc(&counts[bin]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = me; bin < local_bins; bin += group_size) {
        if (local_counts[bin] > 0) {
            atomic_add(&counts[bin], local_counts[bin]);
        }
    }
}
