package org.splitswap.runtime.device;

/**
 * How long the model lets work take. The rates are round numbers for an imaginary laptop, chosen so that every stage of
 * a million points shows on one timeline. They predict no real device.
 */
public enum CostTable {
    UPLOAD_BYTE(0.25),
    READBACK_BYTE(0.25),
    GRID_POINT(0.5),
    POLYGONS_POINT(3),
    DRAWN_POINT(100),
    COPIED_BYTE(0.02),
    HOST_POINT(30),
    BRUTE_POINT(600),
    /** One statement of one warp, in a user's own kernel. At this rate {@code grid.cl} would cost about what it does above. */
    WARP_STATEMENT(2),
    SHOWN_PIXEL(2),
    POOL_BLOCK(2_000),
    DRIVER_BUFFER(200_000);

    /** What any job costs before it has done anything. */
    private static final long OVERHEAD_NANOS = 10_000;

    private final double nanosEach;

    CostTable(double nanosEach) {
        this.nanosEach = nanosEach;
    }

    public long nanosFor(long units) {
        return OVERHEAD_NANOS + Math.round(nanosEach * units);
    }
}
