package org.splitswap.show.figure.draw;

/** A visible stretch of time or of addresses. */
public record Range(double from, double to) {
    public double length() {
        return to - from;
    }

    public boolean contains(double value) {
        return from <= value && value <= to;
    }

    /** This range scaled about a value, which keeps its place on screen. */
    public Range zoomed(double factor, double about) {
        return new Range(about - (about - from) * factor, about + (to - about) * factor);
    }

    public Range shifted(double by) {
        return new Range(from + by, to + by);
    }

    /** This range, moved and cut to lie within another, and at least {@code shortest} long. */
    public Range within(Range whole, double shortest) {
        double length = Math.min(whole.length(), Math.max(shortest, length()));
        double start = Math.max(whole.from, Math.min(whole.to - length, from - (length - length()) / 2));
        return new Range(start, start + length);
    }

    /** A share of the way to another range, zooming at an even rate. */
    public Range towards(Range other, double share) {
        double length = length() * Math.pow(other.length() / length(), share);
        double moved = other.length() == length() ? share : (length - length()) / (other.length() - length());
        double start = from + (other.from - from) * moved;
        return new Range(start, start + length);
    }
}
