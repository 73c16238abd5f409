package org.splitswap.cluster;

import org.splitswap.geo.Atlas;

/** The ways to label a point. */
public enum KernelKind {
    GRID,
    POLYGONS;

    public Labeller on(Atlas atlas) {
        return this == GRID ? GridLabeller.over(atlas.bounds()) : new PolygonLabeller(atlas);
    }
}
