package org.splitswap.show.figure.draw;

import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds how far a figure's shapes reach. */
final class Ink implements Shape.Painter {
    private final DoubleSummaryStatistics across = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics down = new DoubleSummaryStatistics();

    Optional<Rect> bounds() {
        return across.getCount() == 0
                ? Optional.empty()
                : Optional.of(new Rect(
                        across.getMin(),
                        down.getMin(),
                        across.getMax() - across.getMin(),
                        down.getMax() - down.getMin()));
    }

    @Override
    public void box(Shape.Box box) {
        reach(box.rect().x(), box.rect().y(), half(box.pen()));
        reach(box.rect().right(), box.rect().bottom(), half(box.pen()));
    }

    @Override
    public void lines(Shape.Lines lines) {
        Shape.PointSink point = (x, y) -> reach(x, y, half(lines.pen()));
        lines.trace(point, point);
    }

    @Override
    public void text(Shape.Text text) {
        if (!text.text().isBlank()) {
            // From the accent on a capital to the tail of a g.
            reach(text.left(), text.baseline() - 0.95 * text.face().size(), 0);
            reach(
                    text.left() + text.face().width(text.text()),
                    text.baseline() + 0.25 * text.face().size(),
                    0);
        }
    }

    @Override
    public void dots(Shape.Dots dots) {
        dots.corners((x, y) -> reach(x + dots.size() / 2, y + dots.size() / 2, dots.size() / 2));
    }

    private static double half(Shape.@Nullable Pen pen) {
        return pen == null ? 0 : pen.width() / 2;
    }

    private void reach(double x, double y, double radius) {
        across.accept(x - radius);
        across.accept(x + radius);
        down.accept(y - radius);
        down.accept(y + radius);
    }
}
