package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The timeline's rows for a pipeline: the gaps between frames against the budget, and each set's turns. */
record RingRows(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry, long budgetNanos) {
    /** Swap arrows closer together than this would only be clutter. */
    private static final double LEAST_SWAP_PIXELS = 14;

    void draw() {
        Timeline timeline = viewpoint.run().timeline();
        if (geometry.thin().gaps()) {
            TimelineFigure.explainedName(
                    sketch,
                    geometry,
                    "Frame gap",
                    RowMeanings.GAPS,
                    geometry.gapRow(),
                    palette().text());
            boolean crowded = TimelineGeometry.isCrowded(timeline.gaps(), geometry.axis());
            geometry.sampled(timeline.gaps(), crowded ? LEAST_SWAP_PIXELS / 3 : 1).stream()
                    .filter(gap -> !viewpoint.conceals(gap) && (!crowded || gap.nanos() > budgetNanos))
                    .forEach(this::gap);
        }
        List<Span<Timeline.SetUse>> turns = new ArrayList<>();
        for (int set = 0; set < geometry.thin().sets(); set++) {
            TimelineFigure.explainedName(
                    sketch,
                    geometry,
                    "Set " + SetBlock.letter(set),
                    RowMeanings.ofSet(set),
                    geometry.set(set),
                    palette().text());
            turns.addAll(TimelineFigure.spansOrBand(
                    sketch,
                    viewpoint,
                    geometry,
                    timeline.sets().get(set),
                    geometry.set(set),
                    palette().series(set)));
        }
        turns.forEach(this::turn);
        deadlineLabel().ifPresent(this::deadline);
        if (geometry.thin().sets() > 1) {
            List<Span<Timeline.SetUse>> fronts = turns.stream()
                    .filter(turn -> turn.what().role() == RingState.Role.FRONT)
                    .sorted(Comparator.comparingInt(Span::startEvent))
                    .toList();
            boolean crowded =
                    fronts.size() * LEAST_SWAP_PIXELS > geometry.axis().plot().width();
            for (int i = 0; i < fronts.size(); i++) {
                Span<Timeline.SetUse> front = fronts.get(i);
                if (!crowded || front.startEvent() == viewpoint.cursor()) {
                    swap(
                            front,
                            i == 0 || crowded
                                    ? previousRow(front)
                                    : geometry.set(fronts.get(i - 1).what().set()));
                }
            }
        }
        turns.forEach(this::name); // last, so that no arrow strikes through a label
        turns.stream()
                .filter(turn -> turn.startEvent() == viewpoint.cursor()
                        && viewpoint.event().orElse(null) instanceof FrameEvent.Swap)
                .forEach(this::swapTag);
    }

    /** A gap is a bar. The budget runs from its start; what sticks out beyond that is late. */
    private void gap(Span<FrameStage> span) {
        Rect box = geometry.box(span, geometry.gapRow()).inset(0.5, 0);
        boolean late = span.nanos() > budgetNanos;
        double presence = viewpoint.timeNanos() >= span.endNanos() ? 1 : 0;
        sketch.box(box, palette().faded(palette().wash(), presence), null);
        Rect over = geometry.axis().box(span.startNanos() + budgetNanos, span.endNanos(), box);
        sketch.box(over, palette().faded(palette().late(), presence), null);
        sketch.box(
                box,
                null,
                Pen.solid(palette().faded(late ? palette().alert() : palette().line(), presence), 1));
        String time = Times.format(span.nanos());
        sketch.label(
                box,
                Typeface.SMALL,
                palette().faded(palette().text(), 0.4 + 0.6 * presence),
                late ? List.of(time + ": over budget", time + ": late", time) : List.of(time));
        sketch.spot(
                box,
                new Target.OfSpan(span.what(), span.startEvent()),
                () -> "Frame %s ends %s after the frame before it\nThe budget is %s"
                        .formatted(span.what().frame(), time, Times.format(budgetNanos)));
    }

    /** The place in the ruler that says when the awaited frame is due, if that is in view. */
    Optional<Rect> deadlineLabel() {
        Axis axis = geometry.axis();
        long now = (long) viewpoint.timeNanos();
        return viewpoint.run().timeline().gaps().visible(now + 1, now, 1).stream()
                .filter(gap ->
                        geometry.thin().gaps() && viewpoint.tape().isEmpty()) // the ruler has room for one of them
                .map(gap -> gap.startNanos() + budgetNanos)
                .map(due -> new Rect(axis.x(due) - 26, axis.plot().y() - 20, 52, 16))
                .filter(label -> label.centreX() >= axis.plot().x()
                        && label.right() <= axis.plot().right())
                .findFirst();
    }

    private void deadline(Rect label) {
        sketch.label(label, new Typeface(12, true), palette().text(), List.of("budget"));
        sketch.upright(
                new Pen(palette().text(), 1.5, true),
                label.centreX(),
                label.bottom(),
                geometry.gapRow().bottom());
        sketch.spot(
                label,
                Target.none(),
                () -> "The next frame is due here, " + Times.format(budgetNanos) + " after the last");
    }

    private void turn(Span<Timeline.SetUse> span) {
        Timeline.SetUse use = span.what();
        Rect box = geometry.box(span, geometry.set(use.set()));
        double presence = viewpoint.progressOf(span.startEvent());
        Colour colour = palette().faded(palette().series(use.set()), presence);
        boolean front = use.role() == RingState.Role.FRONT;
        String role = Keywords.of(use.role());
        sketch.box(box, front ? colour : palette().background(), Pen.solid(colour, 1.5));

        FrameStage subject = new FrameStage(front ? Stage.RENDER : Stage.UPLOAD, use.frame(), use.set());
        if (viewpoint.selection().lights(subject)) {
            Highlights.ring(sketch, box, palette(), Highlights.isStrong(span, viewpoint));
        }
        sketch.spot(
                box,
                new Target.OfSpan(subject, span.startEvent()),
                () -> "Set %s is %s with frame %s\n%s"
                        .formatted(
                                SetBlock.letter(use.set()), role, use.frame(), TimelineFigure.times(span, viewpoint)));
    }

    private void name(Span<Timeline.SetUse> span) {
        Timeline.SetUse use = span.what();
        Rect box = geometry.box(span, geometry.set(use.set())).inset(3, 1.5);
        double presence = viewpoint.progressOf(span.startEvent());
        String role = Keywords.of(use.role());
        List<String> wordings = List.of(role + ": frame " + use.frame(), role);
        if (use.role() == RingState.Role.FRONT) {
            sketch.label(
                    box.inset(-2, -1.5),
                    Typeface.STRONG,
                    palette().faded(palette().series(use.set()), presence).ink(),
                    wordings);
        } else {
            sketch.platedLabel(
                    box,
                    Typeface.SMALL,
                    palette().faded(palette().muted(), 0.4 + 0.6 * presence),
                    palette().background(),
                    wordings);
        }
    }

    /** While the front passes, a tag travels from one set's name to the next, in the margin where nothing else is. */
    private void swapTag(Span<Timeline.SetUse> front) {
        double from = previousRow(front).centreY();
        double to = geometry.set(front.what().set()).centreY();
        double height = Math.min(18, geometry.setHeight());
        Rect tag = new Rect(
                geometry.axis().plot().x() - geometry.nameColumn() + 4,
                from + (to - from) * viewpoint.progress() - height / 2,
                46,
                height);
        sketch.box(tag, palette().text(), null);
        sketch.label(tag, Typeface.STRONG, palette().text().ink(), List.of("swap"));
    }

    /** The row of the set that was front before. The first frame comes from the set before it in turn. */
    private Rect previousRow(Span<Timeline.SetUse> front) {
        return geometry.set(viewpoint
                .run()
                .trace()
                .stateAt(front.startEvent() - 1)
                .ring()
                .shown()
                .map(FrameStage::set)
                .orElse(Math.floorMod(front.what().set() - 1, geometry.thin().sets())));
    }

    /** The front passes from one set's row to the next. */
    private void swap(Span<Timeline.SetUse> front, Rect previousRow) {
        if (!geometry.axis().range().contains(front.startNanos())) {
            return;
        }
        double x = geometry.axis().x(front.startNanos());
        double to = geometry.set(front.what().set()).centreY();
        double previous = previousRow.centreY();
        double from = previous + Math.signum(to - previous) * geometry.setHeight() * 0.3; // clear of that row's label
        double presence = viewpoint.progressOf(front.startEvent());
        if (front.startEvent() == viewpoint.cursor()) {
            sketch.halo(
                    geometry.box(front, geometry.set(front.what().set())),
                    palette().faded(palette().text(), presence));
        }
        sketch.arrow(Pen.solid(palette().faded(palette().text(), presence), 2), x, from, x, to);
    }

    private Palette palette() {
        return viewpoint.palette();
    }
}
