package org.splitswap.show.figure.paper;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Shape;

/** What every figure must pass. */
public final class Legibility {
    private Legibility() {}

    /** Every text lies inside the figure, and clear of every other. */
    public static void check(Figure figure, String where) {
        List<Rectangle2D> placed = new ArrayList<>();
        for (Shape shape : figure.shapes()) {
            if (shape instanceof Shape.Text text) {
                double height = 0.75 * text.face().size();
                Rectangle2D box = new Rectangle2D.Double(
                        text.left(), text.baseline() - height, text.face().width(text.text()), height);
                assertThat(text.text().isEmpty()
                                || new Rectangle2D.Double(0, 0, figure.width(), figure.height()).contains(box))
                        .as("%s: %s is inside", where, text)
                        .isTrue();
                assertThat(placed.stream().filter(box::intersects))
                        .as("%s: under %s", where, text)
                        .isEmpty();
                placed.add(box);
            }
        }
    }

    public static List<String> texts(Figure figure) {
        return figure.shapes().stream()
                .filter(Shape.Text.class::isInstance)
                .map(shape -> ((Shape.Text) shape).text())
                .toList();
    }
}
