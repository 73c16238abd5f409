package org.splitswap.show.figure.draw;

/** A range laid across a rectangle. */
public record Axis(Range range, Rect plot) {
    public double x(double value) {
        return plot.x() + (value - range.from()) / range.length() * plot.width();
    }

    public double valueAt(double x) {
        return range.from() + (x - plot.x()) * perPixel();
    }

    public double perPixel() {
        return range.length() / plot.width();
    }

    /** The visible part of a stretch, in a row. */
    public Rect box(double from, double to, Rect row) {
        return row.across(Math.max(plot.x(), x(from)), Math.min(plot.right(), x(to)));
    }

    public boolean shows(double from, double to) {
        return to > range.from() && from < range.to();
    }
}
