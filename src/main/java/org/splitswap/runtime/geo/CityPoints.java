package org.splitswap.runtime.geo;

/**
 * Points scattered round the bundled cities. Each is a function of its index alone, so none is stored, and integer
 * arithmetic makes them the same on every machine.
 */
public record CityPoints(int count) implements Points {
    private static final Points CITIES = World.ready().cities();

    /** The standard deviation of the scatter: about a large city's commuting distance. */
    private static final double SCATTER_DEGREES = 0.5;

    /** The cities themselves. */
    public static Points cities() {
        return CITIES;
    }

    @Override
    public double x(int index) {
        return CITIES.x(city(index)) + scatter(hash(3L * index + 1));
    }

    @Override
    public double y(int index) {
        return CITIES.y(city(index)) + scatter(hash(3L * index + 2));
    }

    private static int city(int index) {
        return Math.floorMod(hash(3L * index), CITIES.count());
    }

    /** The sum of four uniform numbers is nearly normal, with a variance of 1/3. */
    private static double scatter(long bits) {
        long sum = (bits & 0xffff) + (bits >>> 16 & 0xffff) + (bits >>> 32 & 0xffff) + (bits >>> 48);
        return (sum / 65_535.0 - 2) * StrictMath.sqrt(3) * SCATTER_DEGREES;
    }

    /** Output n of the SplitMix64 generator, seeded with 0. */
    static long hash(long n) {
        long z = (n + 1) * 0x9e3779b97f4a7c15L;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
