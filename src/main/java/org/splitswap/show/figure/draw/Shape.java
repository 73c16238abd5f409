package org.splitswap.show.figure.draw;

import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something to paint. The screen, PNG and SVG each need only these four. */
public sealed interface Shape {
    /** What paints shapes. */
    interface Painter {
        void box(Box box);

        void lines(Lines lines);

        void text(Text text);

        void dots(Dots dots);
    }

    /** An outline. */
    record Pen(Colour colour, double width, boolean dashed) {
        /** The length of a dash, and of the gap after it. */
        public static final double DASH = 4;

        public static Pen solid(Colour colour, double width) {
            return new Pen(colour, width, false);
        }
    }

    /** Which part of a text lies at its x. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    /** Takes a point. */
    @FunctionalInterface
    interface PointSink {
        void at(double x, double y);
    }

    void paint(Painter painter);

    /** A rectangle with round corners. */
    record Box(
            Rect rect,
            double radius,
            @Nullable Colour fill,
            @Nullable Pen pen) implements Shape {
        @Override
        public void paint(Painter painter) {
            painter.box(this);
        }
    }

    /** Runs of points, each as x and y in turn. With a fill they are rings, and a ring inside another is a hole. */
    record Lines(
            List<float[]> runs,
            @Nullable Colour fill,
            @Nullable Pen pen) implements Shape {
        public void trace(PointSink moveTo, PointSink lineTo) {
            for (float[] run : runs) {
                for (int i = 0; i < run.length; i += 2) {
                    (i == 0 ? moveTo : lineTo).at(run[i], run[i + 1]);
                }
            }
        }

        @Override
        public void paint(Painter painter) {
            painter.lines(this);
        }
    }

    /** One line of text. */
    record Text(String text, double x, double baseline, Anchor anchor, Typeface face, Colour colour) implements Shape {
        public double left() {
            return x - face.width(text) * (anchor == Anchor.START ? 0 : anchor == Anchor.MIDDLE ? 0.5 : 1);
        }

        boolean spans(double at) {
            // No letter is much wider than the size, so most texts need no measuring.
            return Math.abs(at - x) < (text.length() + 1) * face.size()
                    && at >= left()
                    && at <= left() + face.width(text);
        }

        @Override
        public void paint(Painter painter) {
            painter.text(this);
        }
    }

    /** Small squares of one colour, by their centres: x and y in turn. */
    record Dots(FloatBuffer centres, double size, Colour colour) implements Shape {
        /** Gives each square's top left corner. */
        public void corners(PointSink sink) {
            for (int i = 0; i < centres.limit(); i += 2) {
                sink.at(centres.get(i) - size / 2, centres.get(i + 1) - size / 2);
            }
        }

        @Override
        public void paint(Painter painter) {
            painter.dots(this);
        }
    }
}
