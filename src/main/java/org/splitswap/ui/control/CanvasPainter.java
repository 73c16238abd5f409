package org.splitswap.ui.control;

import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.FillRule;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import org.jspecify.annotations.Nullable;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/** Paints shapes on a JavaFX canvas. */
final class CanvasPainter implements Shape.Painter {
    private final GraphicsContext graphics;

    CanvasPainter(GraphicsContext graphics) {
        this.graphics = graphics;
        graphics.setFillRule(FillRule.EVEN_ODD);
        graphics.setLineCap(StrokeLineCap.BUTT);
        graphics.setLineJoin(StrokeLineJoin.ROUND);
    }

    @Override
    public void box(Shape.Box box) {
        Rect rect = box.rect();
        double arc = 2 * box.radius();
        if (useFill(box.fill())) {
            graphics.fillRoundRect(rect.x(), rect.y(), rect.width(), rect.height(), arc, arc);
        }
        if (usePen(box.pen())) {
            graphics.strokeRoundRect(rect.x(), rect.y(), rect.width(), rect.height(), arc, arc);
        }
    }

    @Override
    public void lines(Shape.Lines lines) {
        graphics.beginPath();
        lines.trace(graphics::moveTo, graphics::lineTo);
        if (useFill(lines.fill())) {
            graphics.fill();
        }
        if (usePen(lines.pen())) {
            graphics.stroke();
        }
    }

    @Override
    public void text(Shape.Text text) {
        useFill(text.colour());
        graphics.setFont(Font.font(
                "Inter",
                text.face().bold() ? FontWeight.BOLD : FontWeight.NORMAL,
                text.face().size()));
        graphics.fillText(text.text(), text.left(), text.baseline());
    }

    @Override
    public void dots(Shape.Dots dots) {
        useFill(dots.colour());
        dots.corners((x, y) -> graphics.fillRect(x, y, dots.size(), dots.size()));
    }

    private boolean useFill(@Nullable Colour colour) {
        if (colour != null) {
            graphics.setFill(color(colour));
        }
        return colour != null;
    }

    private boolean usePen(Shape.@Nullable Pen pen) {
        if (pen != null) {
            graphics.setStroke(color(pen.colour()));
            graphics.setLineWidth(pen.width());
            graphics.setLineDashes(pen.dashed() ? Shape.Pen.DASH : 0);
        }
        return pen != null;
    }

    static Color color(Colour colour) {
        return Color.rgb(colour.red(), colour.green(), colour.blue());
    }
}
