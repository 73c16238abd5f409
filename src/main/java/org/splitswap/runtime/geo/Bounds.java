package org.splitswap.runtime.geo;

/**
 * The extent of a map. Kernels work in floats, whose error grows with distance from 0, so they get <em>local</em>
 * coordinates: the centre is subtracted in double before narrowing. A city is then as precise as the world.
 */
public record Bounds(double minX, double minY, double maxX, double maxY) {
    public double width() {
        return maxX - minX;
    }

    public double height() {
        return maxY - minY;
    }

    public double longerSide() {
        return Math.max(width(), height());
    }

    public double centreX() {
        return (minX + maxX) / 2;
    }

    public double centreY() {
        return (minY + maxY) / 2;
    }

    public float localX(double x) {
        return (float) (x - centreX());
    }

    public float localY(double y) {
        return (float) (y - centreY());
    }

    public boolean contains(double x, double y) {
        return minX <= x && x <= maxX && minY <= y && y <= maxY;
    }

    public boolean couldBeDegrees() {
        return Math.max(-minX, maxX) <= 360 && Math.max(-minY, maxY) <= 180;
    }
}
