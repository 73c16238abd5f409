package org.splitswap.show.export.paint;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.PastLimitException;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;

/**
 * Writes shapes as a TikZ picture, with the macros that {@link TexFile} defines.
 *
 * <p>What a lecturer might want to change is an ordinary {@code \path} or {@code \node}. Coastlines, points, hatching and
 * slivers go straight to PGF's system layer, which is many times faster and leaner. TeX holds a whole picture in its fixed
 * memory, so one that would not fit is drawn again more coarsely.
 */
final class TikzPainter implements Shape.Painter {
    /** TeX Live has 5 million words. Beamer holds an overlay while it sets the next, and the document needs some too. */
    private static final long MOST_WORDS = 1_500_000;

    // About how many words each part of a picture takes.
    private static final int POINT_WORDS = 30;
    private static final int SCOPE_WORDS = 150;
    private static final int PATH_WORDS = 500;

    /** The distances within which points count as one, from the finest. */
    private static final List<Double> GRAINS = List.of(0.25, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0);

    /** A box narrower than this has no corners to see. */
    private static final double SLIVER = 6;

    /** Texts that are nearer than this have no space between them. */
    private static final double ABUTS = 0.5;

    /** As a share of the type size. Source code has wider spaces than prose. */
    private static final double WIDEST_SPACE = 0.7;

    private static final int MOST_IN_PATH = 12;
    private static final int POINTS_A_LINE = 8;

    private final StringBuilder tex = new StringBuilder();
    private final Set<Colour> colours = new LinkedHashSet<>();
    /** Texts that follow each other on a line, as the coloured words of source code do. In another font, only TeX can space them. */
    private final List<Shape.Text> line = new ArrayList<>();

    private final double grain;
    private long words;
    private int points;

    private TikzPainter(double grain) {
        this.grain = grain;
    }

    static String picture(Page page) {
        for (double grain : GRAINS) {
            TikzPainter painter = new TikzPainter(grain);
            page.paint(painter);
            painter.endLine();
            if (painter.words <= MOST_WORDS) {
                return painter.colours.stream()
                                .map(colour -> "\\definecolor{%s}{HTML}{%s}%%\n"
                                        .formatted(name(colour), name(colour).substring(1)))
                                .collect(Collectors.joining())
                        + "\\begin{tikzpicture}[splitswap]\n\\useasboundingbox " + rectangle(page.frame()) + ";\n"
                        + painter.tex + "\\end{tikzpicture}%\n";
            }
        }
        throw new PastLimitException(
                "this picture has more shapes than TeX's memory holds; show less of the run, or export a PDF");
    }

    @Override
    public void box(Shape.Box box) {
        Rect rect = box.rect();
        if (rect.width() < SLIVER) {
            raw(box.fill(), box.pen(), () -> point("\\R", rect.x(), rect.y(), rect.width(), rect.height()));
        } else {
            double radius = Math.min(box.radius(), rect.height() / 2);
            path(box.fill(), box.pen(), radius > 0 ? ",corner=" + number(radius) : "", rectangle(rect));
        }
    }

    @Override
    public void lines(Shape.Lines lines) {
        if (lines.runs().size() == 1 && lines.runs().get(0).length <= 2 * MOST_IN_PATH) {
            List<String> corners = new ArrayList<>();
            Shape.PointSink corner = (x, y) -> corners.add(coordinate(x, y));
            lines.trace(corner, corner);
            path(lines.fill(), lines.pen(), "", String.join(" -- ", corners));
        } else if (!lines.runs().isEmpty()) {
            raw(lines.fill(), lines.pen(), () -> lines.runs().forEach(this::run));
        }
    }

    @Override
    public void text(Shape.Text text) {
        if (!line.isEmpty() && !follows(line.get(line.size() - 1), text)) {
            endLine();
        }
        line.add(text);
    }

    private static boolean follows(Shape.Text before, Shape.Text next) {
        double gap = next.x() - right(before);
        return before.anchor() == Shape.Anchor.START
                && next.anchor() == Shape.Anchor.START
                && before.baseline() == next.baseline()
                && before.face().size() == next.face().size()
                && gap > -ABUTS
                && gap < WIDEST_SPACE * next.face().size();
    }

    private static double right(Shape.Text text) {
        return text.left() + text.face().width(text.text());
    }

    private void endLine() {
        if (line.isEmpty()) {
            return;
        }
        Shape.Text text = line.get(0);
        double right = text.left();
        StringBuilder escaped = new StringBuilder();
        for (Shape.Text part : line) {
            String look = (part.colour().equals(text.colour()) ? "" : "\\color{" + use(part.colour()) + "}")
                    + (part.face().bold() ? "\\bfseries " : "");
            String own = TexText.escape(part.text(), part.face().bold());
            escaped.append(part.left() - right > ABUTS ? " " : "")
                    .append(look.isEmpty() && line.size() == 1 ? own : "{" + look + own + "}");
            right = right(part);
        }
        line.clear();
        String anchor =
                switch (text.anchor()) {
                    case START -> "base west";
                    case MIDDLE -> "base";
                    case END -> "base east";
                };
        words += PATH_WORDS + 3L * escaped.length();
        tex.append("\\node[anchor=%s,text=%s,size=%s] at %s {\\within{%s}{%s}};\n"
                .formatted(
                        anchor,
                        use(text.colour()),
                        number(text.face().size()),
                        coordinate(text.x(), text.baseline()),
                        number((right - text.left()) * 10 / text.face().size() + 0.2),
                        escaped));
    }

    @Override
    public void dots(Shape.Dots dots) {
        Set<List<Long>> taken = new HashSet<>();
        if (dots.centres().limit() > 0) {
            raw(
                    dots.colour(),
                    null,
                    () -> dots.corners((x, y) -> {
                        if (taken.add(List.of(Math.round(x / grain), Math.round(y / grain)))) {
                            point("\\R", x, y, dots.size(), dots.size());
                        }
                    }));
        }
    }

    /** A run keeps its ends, and between them each point that is clear of the last one kept. */
    private void run(float[] xy) {
        int kept = 0;
        for (int i = 0; i < xy.length; i += 2) {
            if (i == 0 || i == xy.length - 2 || Math.hypot(xy[i] - xy[kept], xy[i + 1] - xy[kept + 1]) >= grain) {
                point(i == 0 ? "\\M" : "\\D", xy[i], xy[i + 1]);
                kept = i;
            }
        }
    }

    private void path(@Nullable Colour fill, Shape.@Nullable Pen pen, String more, String geometry) {
        endLine();
        words += PATH_WORDS;
        tex.append("\\path[%s%s] %s;\n".formatted(options(fill, pen), more, geometry));
    }

    private void raw(@Nullable Colour fill, Shape.@Nullable Pen pen, Runnable geometry) {
        endLine();
        words += SCOPE_WORDS;
        points = 0;
        tex.append("\\begin{scope}[").append(options(fill, pen)).append(']');
        geometry.run();
        tex.append(fill == null ? "\\pgfsys@stroke" : pen == null ? "\\pgfsys@fill" : "\\pgfsys@fillstroke")
                .append("\\end{scope}\n");
    }

    private void point(String macro, double... numbers) {
        words += POINT_WORDS + 7L * (numbers.length - 2);
        tex.append(++points % POINTS_A_LINE == 0 ? "\n" : "")
                .append(DoubleStream.of(numbers)
                        .mapToObj(TikzPainter::number)
                        .collect(Collectors.joining(",", macro, ";")));
    }

    private String options(@Nullable Colour fill, Shape.@Nullable Pen pen) {
        List<String> options = new ArrayList<>();
        if (fill != null) {
            options.add("fill=" + use(fill));
        }
        if (pen != null) {
            options.add("draw=" + use(pen.colour()) + ",pen=" + number(pen.width()) + (pen.dashed() ? ",dashes" : ""));
        }
        return String.join(",", options);
    }

    private String use(Colour colour) {
        colours.add(colour);
        return name(colour);
    }

    private static String name(Colour colour) {
        return "c" + colour.hex().substring(1).toUpperCase(Locale.ROOT);
    }

    private static String rectangle(Rect rect) {
        return coordinate(rect.x(), rect.y()) + " rectangle " + coordinate(rect.right(), rect.bottom());
    }

    private static String coordinate(double x, double y) {
        return "(" + number(x) + "," + number(y) + ")";
    }

    private static String number(double value) {
        return Digits.of(value, 1);
    }
}
