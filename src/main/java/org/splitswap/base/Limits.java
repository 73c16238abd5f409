package org.splitswap.base;

/** The largest inputs that SplitSwap takes. Anything past them is refused with the limit's name. */
public final class Limits {
    public static final int POINTS = 50_000_000;
    public static final int POLYGONS = 100_000;
    public static final int VERTICES = 5_000_000;
    public static final int SETS = 16;
    public static final int FRAMES = 100_000;
    public static final int CHUNKS = 64;
    public static final int QUEUES = 64;

    /** The commands of one run of a host loop. The usual loop issues four a frame. */
    public static final int COMMANDS = 1_000_000;

    public static final int WORK_ITEMS = 1 << 26;

    /** All the buffers of a launch, which its report and its saved run hold. */
    public static final long LAUNCH_BUFFER_BYTES = 64L << 20;

    /** The same where only one work-group runs, and the buffers are not kept. */
    public static final long GROUP_BUFFER_BYTES = 1L << 30;

    public static final int TASKS = 100_000;
    public static final int RETRIES = 100;
    public static final int LANES = 16;
    public static final int POOL_OPERATIONS = 1_000_000;
    /** Moves that a run plans for defragmenting and does not make. A plan may be made anew after every change to a pool. */
    public static final int UNMADE_MOVES = 5_000_000;

    public static final long POOL_BYTES = 1L << 40;

    /** The highest address that is shown. No processor has more than 57 bits of them. */
    public static final long ADDRESS = 1L << 57;

    public static final int ROOTS = 65_536;
    public static final int PICTURE_PIXELS = 16_384;
    public static final int WALK_STOPS = 1_000;

    /** Beamer reads a frame once for each of its overlays, so the time goes by their square. */
    public static final int OVERLAYS = 100;

    public static final long SCENARIO_BYTES = 64L << 20;
    public static final long INPUT_BYTES = 2L << 30;

    /** An hour, so that the stages of the longest run still add up within 64 bits. */
    public static final long TIME_NANOS = 3_600_000_000_000L;

    private Limits() {}

    /** Refuses work that needs more of the Java heap than is left. */
    public static void requireHeap(long bytes, String what) {
        Runtime runtime = Runtime.getRuntime();
        if (bytes > heapLeft(runtime)) {
            runtime.gc(); // what looks used may be garbage
        }
        if (bytes > heapLeft(runtime)) {
            throw new PastLimitException("%s needs %s of Java heap and %s is available; start Java with a larger -Xmx"
                    .formatted(what, Sizes.format(bytes), Sizes.format(heapLeft(runtime))));
        }
    }

    private static long heapLeft(Runtime runtime) {
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
