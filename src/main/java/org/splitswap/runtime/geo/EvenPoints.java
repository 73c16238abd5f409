package org.splitswap.runtime.geo;

/** Points spread evenly over a map. Like {@link CityPoints}, each is a function of its index alone. */
public record EvenPoints(int count, Bounds bounds) implements Points {
    @Override
    public double x(int index) {
        return bounds.minX() + share(2L * index) * bounds.width();
    }

    @Override
    public double y(int index) {
        return bounds.minY() + share(2L * index + 1) * bounds.height();
    }

    private static double share(long n) {
        return (CityPoints.hash(n) >>> 11) * 0x1p-53;
    }
}
