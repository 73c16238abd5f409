package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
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
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Symptom;

/** The timeline's rows for a pipeline: the gaps between frames against the budget, and each set's turns. */
record RingRows(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry, long budgetNanos) {
    /** Swap arrows closer together than this would only be clutter. */
    private static final double LEAST_SWAP_PIXELS = 14;

    void draw() {
        Timeline timeline = viewpoint.run().timeline();
        TimelineFigure.rowName(sketch, "Frame gap", geometry.gapRow(), palette().text());
        boolean gapsCrowded = TimelineGeometry.isCrowded(timeline.gaps(), geometry.axis());
        geometry.sampled(timeline.gaps(), gapsCrowded ? LEAST_SWAP_PIXELS / 3 : 1).stream()
                .filter(gap -> !viewpoint.conceals(gap) && (!gapsCrowded || gap.nanos() > budgetNanos))
                .forEach(this::gap);
        List<Span<Timeline.SetUse>> turns = new ArrayList<>();
        for (int set = 0; set < geometry.sets(); set++) {
            TimelineFigure.rowName(
                    sketch,
                    "Set " + SetBlock.letter(set),
                    geometry.set(set),
                    palette().text());
            turns.addAll(geometry.visible(timeline.sets().get(set)));
            if (TimelineGeometry.isCrowded(timeline.sets().get(set), geometry.axis())) {
                BusyBand.draw(
                        sketch,
                        viewpoint,
                        timeline.sets().get(set),
                        new Axis(geometry.axis().range(), geometry.set(set)),
                        palette().series(set));
            }
        }
        turns.forEach(this::turn);
        deadlineLabel().ifPresent(this::deadline);
        if (geometry.sets() > 1) {
            List<Span<Timeline.SetUse>> fronts = turns.stream()
                    .filter(turn -> turn.what().role() == RingState.Role.FRONT)
                    .toList();
            boolean crowded =
                    fronts.size() * LEAST_SWAP_PIXELS > geometry.axis().plot().width();
            fronts.stream()
                    .filter(front -> !crowded || front.startEvent() == viewpoint.cursor())
                    .forEach(this::swap);
        }
        if (TimelineGeometry.hasIncidentBy(viewpoint.horizon(), timeline)) {
            TimelineFigure.rowName(
                    sketch, "Trouble", geometry.incidentRow(), palette().alert());
            incidents(geometry.sampled(timeline.incidents(), LEAST_SWAP_PIXELS / 3));
        }
        turns.forEach(this::name); // last, so that no arrow strikes through a label
        turns.stream()
                .filter(turn -> turn.startEvent() == viewpoint.cursor()
                        && viewpoint.event().orElse(null) instanceof FrameEvent.Swap)
                .forEach(this::swapTag);
    }

    /** A flag where a frame went wrong: before its upload, or at its render. Flags that have room say what happened. */
    private void incidents(List<Span<Event>> incidents) {
        double clearFrom = Double.NEGATIVE_INFINITY;
        for (Span<Event> incident : incidents) {
            boolean late =
                    incident.what() instanceof FrameEvent.TornFrame || incident.what() instanceof FrameEvent.StalePick;
            Rect row = geometry.lane((late ? Stage.RENDER : Stage.UPLOAD).ordinal());
            double x = geometry.axis().x(incident.startNanos());
            Colour colour = palette().faded(palette().alert(), viewpoint.progressOf(incident.startEvent()));
            String label = Symptom.of(incident.what())
                    .map(Symptom::label)
                    .orElse(incident.what() instanceof Hazard ? "hazard" : "deadlock");
            double half = Typeface.STRONG.width(label) / 2 + 8;
            sketch.line(Pen.solid(colour, 3), x, row.y() - 2, x, row.bottom() + 2);
            sketch.upright(
                    Pen.solid(colour, 1.2),
                    x,
                    row.bottom(),
                    geometry.incidentRow().bottom());
            if (x - half > clearFrom) {
                sketch.tag(
                        label,
                        x,
                        geometry.incidentRow().centreY(),
                        geometry.axis().plot(),
                        colour);
                clearFrom = x + half;
            }
            sketch.spot(
                    geometry.incidentRow().across(x - half, x + half),
                    new Target.OfSpan(() -> label, incident.startEvent()),
                    () -> new Narrator(viewpoint.run()).sentenceAt(incident.startEvent()));
        }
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
                () -> "Frame %s ends %s after frame %s\nThe budget is %s"
                        .formatted(span.what().frame(), time, span.what().frame() - 1, Times.format(budgetNanos)));
    }

    /** The place in the ruler that says when the awaited frame is due, if that is in view. */
    Optional<Rect> deadlineLabel() {
        Axis axis = geometry.axis();
        long now = (long) viewpoint.timeNanos();
        return viewpoint.run().timeline().gaps().visible(now + 1, now, 1).stream()
                .filter(gap -> viewpoint.tape().isEmpty()) // the ruler has room for one of them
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
            sketch.halo(box, palette().text());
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
                geometry.axis().plot().x() - TimelineGeometry.NAME_COLUMN + 4,
                from + (to - from) * viewpoint.progress() - height / 2,
                46,
                height);
        sketch.box(tag, palette().text(), null);
        sketch.label(tag, Typeface.STRONG, palette().text().ink(), List.of("swap"));
    }

    private Rect previousRow(Span<Timeline.SetUse> front) {
        return geometry.set(Math.floorMod(front.what().set() - 1, geometry.sets()));
    }

    /** The front passes from one set's row to the next. */
    private void swap(Span<Timeline.SetUse> front) {
        if (!geometry.axis().range().contains(front.startNanos())) {
            return;
        }
        double x = geometry.axis().x(front.startNanos());
        double to = geometry.set(front.what().set()).centreY();
        double previous = previousRow(front).centreY();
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
