package org.splitswap.runtime.cluster;

import org.splitswap.runtime.geo.Atlas;

/** The ways to label a point. */
public enum KernelKind {
    GRID,
    POLYGONS,
    POLYGONS_BRUTE;

    public Labeller on(Atlas atlas) {
        return switch (this) {
            case GRID -> GridLabeller.over(atlas.bounds());
            case POLYGONS -> new PolygonLabeller(atlas);
            case POLYGONS_BRUTE -> new BruteLabeller(atlas);
        };
    }
}
