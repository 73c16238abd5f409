package org.splitswap.runtime.cluster;

import org.splitswap.runtime.geo.Bounds;

/** How far a frame's points are shifted against the map, in map units. */
public record Pan(float x, float y) {
    public static final Pan NONE = new Pan(0, 0);

    /** The path closes after this many frames. */
    public static final int PATH_FRAMES = 24;

    /** As a share of the map: enough to carry many points over a border, but not to hide where they belong. */
    private static final double RADIUS = 0.003;

    /** A frame's place on a small circle. Frame 0 is unshifted. */
    public static Pan ofFrame(int frame, Bounds bounds) {
        double angle = 2 * Math.PI * (frame % PATH_FRAMES) / PATH_FRAMES;
        double radius = RADIUS * bounds.longerSide();
        return new Pan((float) (radius * StrictMath.sin(angle)), (float) (radius * (1 - StrictMath.cos(angle))));
    }
}
