package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.trace.Span;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.loop.HazardSentences;

/**
 * A hazard as the arrow that is missing: dashed, from the end of what should come first to the start of the other.
 *
 * <p>Unwritten bytes have nothing for it to start from, so it comes from a question mark. A release is a mark in the host's
 * row. A command whose span is hidden, out of view or never ran has a dashed stand-in.
 */
record HazardArrow(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry, Troubles.Pair pair) {
    /** Between two stand-ins, and the length of an arrow from nothing. */
    private static final double GAP = 26;

    /** Where one side is drawn, and what it says there if it is only a stand-in. */
    private record Side(Rect box, Optional<String> standIn) {}

    /** Out of focus it is drawn only between spans that are in view. It returns the x of its middle. */
    double draw(boolean inFocus) {
        Hazard hazard = pair.hazard();
        double now = geometry.axis().x(viewpoint.run().trace().timeAt(pair.event()));
        boolean backwards = HazardSentences.isBackwards(hazard)
                || hazard.earlier().filter(use -> use.command().isEmpty()).isPresent();
        Optional<Side> earlier = hazard.earlier().map(use -> side(use, pair.earlier(), now));
        Side later = side(
                hazard.later(),
                pair.later(),
                earlier.filter(side -> side.standIn().isPresent())
                        .map(side -> side.box().right() + GAP)
                        .orElse(now));
        List<Side> sides = Stream.concat(earlier.stream(), Stream.of(later)).toList();
        if (!inFocus && sides.stream().anyMatch(side -> side.standIn().isPresent())) {
            return now;
        }
        Colour colour = palette().faded(palette().alert(), inFocus ? 1 : viewpoint.progressOf(pair.event()));
        sides.forEach(side -> outline(side, colour, inFocus));
        Rect to = backwards ? earlier.orElseThrow().box() : later.box();
        Rect from = backwards ? later.box() : earlier.map(Side::box).orElseGet(() -> questionMark(to, colour));
        arrow(from, to, new Pen(colour, inFocus ? 2.4 : 1.8, true));
        return (from.right() + to.x()) / 2;
    }

    /** It is short, so as not to cover the arrow. */
    static String tip(Hazard hazard) {
        return "Hazard: %s, at line%s %s\nClick for the explanation"
                .formatted(
                        HazardSentences.label(hazard.kind()),
                        hazard.lines().size() > 1 ? "s" : "",
                        hazard.lines().stream().map(String::valueOf).collect(Collectors.joining(" and ")));
    }

    private Side side(Hazard.Use use, Optional<CommandIndex.Command> ran, double now) {
        Axis axis = geometry.axis();
        if (use.command().isEmpty()) {
            Rect row = geometry.thin().host() ? geometry.hostRow() : geometry.incidentRow();
            return use.equals(pair.hazard().later()) && axis.plot().contains(now, row.centreY())
                    ? new Side(row.across(now - 2, now + 2), Optional.empty())
                    : standIn(use.equals(pair.hazard().later()) ? "release" : "already released", row, now);
        }
        Subject command = use.command().get();
        Optional<Span<Subject>> span =
                ran.map(CommandIndex.Command::span).filter(shown -> shown.startEvent() <= viewpoint.horizon());
        if (span.isEmpty()) {
            return viewpoint.hidesAny()
                    ? standIn(
                            command.name() + ", issued",
                            geometry.rowFor(command),
                            Math.max(now, axis.x(viewpoint.timeNanos())))
                    : standIn(command.name() + " never ran", geometry.rowFor(command), now);
        }
        Rect row = geometry.rowOf(span.get());
        if (axis.shows(span.get().startNanos(), geometry.shownEnd(span.get()) + 1)) {
            return new Side(geometry.box(span.get(), row), Optional.empty());
        }
        double x = axis.x(span.get().startNanos());
        return standIn(x < axis.plot().x() ? "← " + command.name() : command.name() + " →", row, x);
    }

    private Side standIn(String words, Rect row, double x) {
        double width = Typeface.SMALL.width(words) + 14;
        double left = Math.max(row.x(), Math.min(row.right() - width, x + 6));
        return new Side(row.across(left, left + width), Optional.of(words));
    }

    private void outline(Side side, Colour colour, boolean inFocus) {
        if (side.standIn().isPresent()) {
            sketch.box(side.box(), palette().background(), new Pen(colour, 1.5, true));
            sketch.label(
                    side.box().inset(0, -1),
                    Typeface.SMALL,
                    palette().text(),
                    List.of(side.standIn().get()));
        } else if (inFocus) {
            sketch.box(side.box().inset(-1, -1), null, Pen.solid(colour, 1.6));
        }
    }

    /** It sits on the command's upper edge, where it cannot be taken for a neighbour's. */
    private Rect questionMark(Rect command, Colour colour) {
        double size = 14;
        Rect mark = new Rect(
                Math.min(command.x() + GAP, geometry.axis().plot().right() - size), command.y() - size / 2, size, size);
        sketch.box(mark, colour, Pen.solid(palette().background(), 1));
        sketch.text("?", mark.centreX(), mark.centreY(), Anchor.MIDDLE, Typeface.STRONG, colour.ink());
        return mark.across(mark.x(), mark.x());
    }

    /** Between two rows it runs from corner to corner, clear of the labels. It has a rim, to show on any colour. */
    private void arrow(Rect from, Rect to, Pen pen) {
        double down = Math.abs(to.centreY() - from.centreY()) < 1 ? 0 : Math.signum(to.centreY() - from.centreY());
        double fromY = from.centreY() + 0.25 * down * from.height();
        double toY = to.centreY() - 0.15 * down * to.height();
        double toX = to.x() + (from.right() > to.x() ? 2 : 0);
        double reach = 3 / Math.max(1, Math.hypot(toX - from.right(), toY - fromY));
        sketch.arrow(
                Pen.solid(palette().background(), pen.width() + 2.5),
                from.right(),
                fromY,
                toX + reach * (toX - from.right()),
                toY + reach * (toY - fromY),
                4.6 * pen.width() + 4.5);
        sketch.arrow(pen, from.right(), fromY, toX, toY, 4.6 * pen.width());
        int steps = (int) Math.min(40, Math.hypot(toX - from.right(), toY - fromY) / 8) + 1;
        for (int step = 0; step <= steps; step++) {
            double share = (double) step / steps;
            sketch.spot(
                    new Rect(from.right() + (toX - from.right()) * share - 4, fromY + (toY - fromY) * share - 4, 8, 8),
                    new Target.OfSpan(() -> "hazard", pair.event()),
                    () -> tip(pair.hazard()));
        }
    }

    private Palette palette() {
        return viewpoint.palette();
    }
}
