package org.splitswap.show.figure.draw;

/** A rectangle, with y running down. */
public record Rect(double x, double y, double width, double height) {
    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public double centreX() {
        return x + width / 2;
    }

    public double centreY() {
        return y + height / 2;
    }

    public boolean contains(double px, double py) {
        return px >= x && px <= right() && py >= y && py <= bottom();
    }

    /** Smaller by so much on each side, or larger for negative amounts. It never shrinks below one unit. */
    public Rect inset(double dx, double dy) {
        double newWidth = Math.max(1, width - 2 * dx);
        double newHeight = Math.max(1, height - 2 * dy);
        return new Rect(centreX() - newWidth / 2, centreY() - newHeight / 2, newWidth, newHeight);
    }

    /** The part of this that lies in another rectangle. It has no width or no height if none does. */
    public Rect within(Rect other) {
        double top = Math.max(y, other.y);
        return across(Math.max(x, other.x), Math.min(right(), other.right()))
                .band(top, Math.max(0, Math.min(bottom(), other.bottom()) - top));
    }

    /** The smallest rectangle that holds this and another. */
    public Rect union(Rect other) {
        double top = Math.min(y, other.y);
        return across(Math.min(x, other.x), Math.max(right(), other.right()))
                .band(top, Math.max(bottom(), other.bottom()) - top);
    }

    /** The same height, between other sides. */
    public Rect across(double left, double right) {
        return new Rect(left, y, Math.max(0, right - left), height);
    }

    /** The same width, at another height. */
    public Rect band(double top, double newHeight) {
        return new Rect(x, top, width, newHeight);
    }
}
