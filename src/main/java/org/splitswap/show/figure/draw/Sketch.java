package org.splitswap.show.figure.draw;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.RightToLeft;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;

/** A figure in the making. */
public final class Sketch {
    private static final double CORNER = 3;
    private static final double HATCH_GAP = 6;
    private static final double ARROW_HEAD = 7;

    /** Labels shrink to this size before they are left out. */
    private static final double SMALLEST_LABEL = 10.5;

    private static final int SHORTEST_BEGINNING = 3;
    private static final Pattern FINAL_NUMBER = Pattern.compile("(?<!\\d)\\d{1,7}$");

    private final List<Shape> shapes = new ArrayList<>();
    private final List<Figure.Spot> spots = new ArrayList<>();

    public Figure finish(double width, double height) {
        return new Figure(width, height, List.copyOf(shapes), List.copyOf(spots));
    }

    public void add(Shape shape) {
        shapes.add(shape);
    }

    public void spot(Rect rect, Target target, Supplier<String> tip) {
        spots.add(new Figure.Spot(rect.width() < 4 ? rect.inset(-2, 0) : rect, target, tip));
    }

    public void box(Rect rect, @Nullable Colour fill, @Nullable Pen pen) {
        if (rect.width() > 0) {
            add(new Shape.Box(rect, Math.min(CORNER, rect.width() / 4), fill, pen));
        }
    }

    /** A ring round something, to draw the eye. */
    public void halo(Rect rect, Colour colour) {
        if (rect.width() > 0) {
            box(rect.inset(-1, -1), null, Pen.solid(colour, 2.5));
        }
    }

    public void line(Pen pen, double... xy) {
        add(new Shape.Lines(List.of(floats(xy)), null, pen));
    }

    /** An upright line that leaves a gap for each text that it would strike through. */
    public void upright(Pen pen, double x, double top, double bottom) {
        List<Shape.Text> crossed = shapes.stream()
                .flatMap(shape -> shape instanceof Shape.Text text ? Stream.of(text) : Stream.empty())
                .filter(text -> text.baseline() > top && text.baseline() < bottom && text.spans(x))
                .sorted(Comparator.comparingDouble(Shape.Text::baseline))
                .toList();
        double from = top;
        for (Shape.Text text : crossed) {
            double to = text.baseline() - 0.9 * text.face().size();
            if (to > from) {
                line(pen, x, from, x, to);
            }
            from = text.baseline() + 0.2 * text.face().size();
        }
        if (bottom > from) {
            line(pen, x, from, x, bottom);
        }
    }

    public void triangle(Colour fill, double... xy) {
        add(new Shape.Lines(List.of(floats(xy)), fill, null));
    }

    public void arrow(Pen pen, double fromX, double fromY, double toX, double toY) {
        arrow(pen, fromX, fromY, toX, toY, ARROW_HEAD);
    }

    /** The same with a head of any length. */
    public void arrow(Pen pen, double fromX, double fromY, double toX, double toY, double head) {
        double length = Math.hypot(toX - fromX, toY - fromY);
        if (length >= 1) {
            double dx = (toX - fromX) / length * Math.min(head, length);
            double dy = (toY - fromY) / length * Math.min(head, length);
            line(pen, fromX, fromY, toX - dx, toY - dy);
            triangle(
                    pen.colour(),
                    toX,
                    toY,
                    toX - dx - dy * 0.55,
                    toY - dy + dx * 0.55,
                    toX - dx + dy * 0.55,
                    toY - dy - dx * 0.55);
        }
    }

    /** Slanted lines across a rectangle. */
    public void hatch(Rect rect, Colour colour) {
        List<float[]> runs = new ArrayList<>();
        for (double reach = HATCH_GAP / 2;
                reach < rect.width() + rect.height() && rect.width() >= 1;
                reach += HATCH_GAP) {
            double top = Math.min(reach, rect.width());
            double left = Math.min(reach, rect.height());
            runs.add(floats(rect.x() + top, rect.y() + reach - top, rect.x() + reach - left, rect.y() + left));
        }
        if (!runs.isEmpty()) {
            add(new Shape.Lines(runs, null, Pen.solid(colour, 1.2)));
        }
    }

    /** Text whose middle lies at height y. */
    public void text(String text, double x, double y, Anchor anchor, Typeface face, Colour colour) {
        add(new Shape.Text(RightToLeft.isolateIn(text), x, y + face.size() * 0.36, anchor, face, colour));
    }

    /** The first of some wordings that fits, in the middle of a rectangle; the last may be set smaller. */
    public void label(Rect rect, Typeface face, Colour colour, List<String> wordings) {
        fit(rect, face, wordings)
                .ifPresent(fit -> text(fit.text(), rect.centreX(), rect.centreY(), Anchor.MIDDLE, fit.face(), colour));
    }

    /** A name, and for a narrow rectangle its beginning. */
    public static List<String> nameWordings(String name, Rect rect) {
        return List.of(name, briefName(name, rect));
    }

    /**
     * The beginning of a name that fits. A number at its end is kept, since that is what tells "tile-12" from "tile-13".
     * Where too little would be left to tell anything, it is the whole name.
     */
    public static String briefName(String name, Rect rect) {
        if (rect.width() < SMALLEST_LABEL) {
            return name;
        }
        Typeface face = new Typeface(SMALLEST_LABEL, true);
        Matcher number = FINAL_NUMBER.matcher(name);
        if (number.find() && face.width(name) > rect.width() - 4) {
            String stem = face.shorten(name, rect.width() - 5 - face.width(number.group()));
            return (stem.isEmpty() ? "…" : stem) + number.group();
        }
        String beginning = face.shorten(name, rect.width() - 4);
        return beginning.length() > SHORTEST_BEGINNING ? beginning : name;
    }

    /** The same on a plate, for where lines run behind it. */
    public void platedLabel(Rect rect, Typeface face, Colour colour, Colour plate, List<String> wordings) {
        fit(rect, face, wordings).ifPresent(fit -> {
            box(
                    rect.inset(
                            (rect.width() - fit.face().width(fit.text())) / 2 - 2,
                            Math.max(0, rect.height() - face.size() - 3) / 2),
                    plate,
                    null);
            text(fit.text(), rect.centreX(), rect.centreY(), Anchor.MIDDLE, fit.face(), colour);
        });
    }

    /** A coloured tag centred on a point, but kept within the sides of {@code bounds}. */
    public void tag(String text, double x, double y, Rect bounds, Colour colour) {
        String shown = Typeface.STRONG.shorten(text, bounds.width() - 12);
        double width = Typeface.STRONG.width(shown) + 12;
        Rect rect = new Rect(Math.max(bounds.x(), Math.min(bounds.right() - width, x - width / 2)), y - 9, width, 18);
        box(rect, colour, null);
        text(shown, rect.centreX(), y, Anchor.MIDDLE, Typeface.STRONG, colour.ink());
    }

    private record Fit(String text, Typeface face) {}

    private static Optional<Fit> fit(Rect rect, Typeface face, List<String> wordings) {
        if (rect.width() < SMALLEST_LABEL || rect.height() < SMALLEST_LABEL - 1) {
            return Optional.empty();
        }
        Typeface full = new Typeface(Math.max(SMALLEST_LABEL, Math.min(face.size(), rect.height() - 1)), face.bold());
        return Stream.concat(
                        wordings.stream().map(text -> new Fit(text, full)),
                        Stream.of(
                                new Fit(wordings.get(wordings.size() - 1), new Typeface(SMALLEST_LABEL, face.bold()))))
                .filter(fit -> !fit.text().isEmpty() && fit.face().width(fit.text()) <= rect.width() - 4)
                .findFirst();
    }

    private static float[] floats(double... xy) {
        float[] narrowed = new float[xy.length];
        for (int i = 0; i < xy.length; i++) {
            narrowed[i] = (float) xy[i];
        }
        return narrowed;
    }
}
