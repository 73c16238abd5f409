package org.splitswap.runtime.cluster;

import org.splitswap.runtime.geo.Atlas;

/** The bundled ways to label a point. */
public enum KernelKind implements KernelChoice {
    GRID,
    POLYGONS,
    POLYGONS_BRUTE;

    @Override
    public Labeller on(Atlas atlas) {
        return switch (this) {
            case GRID -> GridLabeller.over(atlas.bounds());
            case POLYGONS -> new PolygonLabeller(atlas);
            case POLYGONS_BRUTE -> new BruteLabeller(atlas);
        };
    }
}
