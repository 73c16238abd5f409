package org.splitswap.show.figure.draw;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A picture as shapes, back to front, and what its parts stand for. */
public record Figure(double width, double height, List<Shape> shapes, List<Spot> spots) {
    /** A part of a figure that can be pointed at. Its words are made only when they are asked for. */
    public record Spot(Rect rect, Target target, Supplier<String> tip) {}

    /** The frontmost spot at a point. */
    public Optional<Spot> spotAt(double x, double y) {
        return spots.stream().filter(spot -> spot.rect().contains(x, y)).reduce((behind, front) -> front);
    }

    /** The spots row by row, each from left to right. */
    public List<Spot> inReadingOrder() {
        return spots.stream()
                .sorted(Comparator.comparingLong(
                                (Spot spot) -> Math.round(spot.rect().centreY() / 4))
                        .thenComparingDouble(spot -> spot.rect().x()))
                .toList();
    }

    /** The smallest rectangle that holds all that is painted, or the whole figure if nothing is. */
    public Rect ink() {
        Ink ink = new Ink();
        paint(ink);
        return ink.bounds().orElse(new Rect(0, 0, width, height));
    }

    public void paint(Shape.Painter painter) {
        shapes.forEach(shape -> shape.paint(painter));
    }
}
