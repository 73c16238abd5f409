package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Search;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.Symptom;
import org.splitswap.show.narrate.loop.HazardSentences;

/** The timeline's row of flags for what went wrong. The hazard that is in focus has its arrow, and its cure in this row. */
final class TroubleRow {
    /** Flags closer together than this would only be clutter. */
    private static final double LEAST_FLAG_PIXELS = 14.0 / 3;

    /** With more hazards than this in view, each mistake has only its first arrow, and there are no more than this of those. */
    private static final int MOST_ARROWS = 6;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final TimelineGeometry geometry;
    private final Run run;
    private final Rect row;

    /** The stretches of the row that have a tag. */
    private final List<Rect> taken = new ArrayList<>();

    /** They come last, so that no flag's line strikes through one. */
    private final List<Runnable> tags = new ArrayList<>();

    TroubleRow(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.geometry = geometry;
        run = viewpoint.run();
        row = geometry.incidentRow();
    }

    void draw() {
        if (!geometry.thin().trouble()) {
            return;
        }
        TimelineFigure.explainedName(
                sketch,
                geometry,
                "Trouble",
                RowMeanings.TROUBLE,
                row,
                viewpoint.palette().alert());
        Troubles troubles = RunIndex.of(run).troubles(run);
        List<Troubles.Pair> inView = inView(troubles);
        Optional<Troubles.Pair> picked = picked(troubles);
        Optional<Troubles.Pair> focus = picked.or(() -> inView.stream()
                .filter(pair -> pair.event() <= viewpoint.cursor())
                .min(Comparator.comparingInt(Troubles.Pair::event)));
        List<Span<Event>> symptoms = geometry.sampled(troubles.symptoms(), LEAST_FLAG_PIXELS);
        if (picked.isEmpty()) {
            symptoms.forEach(this::symptom);
        }
        inView.stream()
                .filter(pair -> focus.isEmpty() || pair.event() != focus.get().event())
                .forEach(pair -> new HazardArrow(sketch, viewpoint, geometry, pair).draw(false));
        focus.ifPresent(pair -> cure(pair, new HazardArrow(sketch, viewpoint, geometry, pair).draw(true)));
        if (picked.isPresent()) {
            symptoms.forEach(this::symptom);
        }
        geometry.sampled(troubles.hazards(), LEAST_FLAG_PIXELS).forEach(this::hazard);
        tags.forEach(Runnable::run);
    }

    /** The hazard that is selected, or else the one that the cursor's event, or its whole step, has found. */
    private Optional<Troubles.Pair> picked(Troubles troubles) {
        List<Span<Event>> all = troubles.hazards().spans();
        int from = viewpoint.showsWholeStep() ? run.trace().endOfStep(viewpoint.step() - 1) + 1 : viewpoint.cursor();
        int first = Search.first(all.size(), index -> all.get(index).startEvent() >= from);
        return IntStream.concat(
                        viewpoint.selection() instanceof Target.OfSpan selected
                                ? IntStream.of(selected.event())
                                : IntStream.empty(),
                        all.stream()
                                .skip(first)
                                .limit(1)
                                .mapToInt(Span::startEvent)
                                .filter(event -> event <= viewpoint.cursor()))
                .filter(event ->
                        event <= viewpoint.horizon() && run.trace().get(event).event() instanceof Hazard)
                .mapToObj(event -> Troubles.Pair.of(
                        (Hazard) run.trace().get(event).event(),
                        event,
                        RunIndex.of(run).commands(run)))
                .findFirst();
    }

    private List<Troubles.Pair> inView(Troubles troubles) {
        List<List<Troubles.Pair>> byMistake = troubles.mistakes().stream()
                .map(mistake -> geometry.sampled(mistake, LEAST_FLAG_PIXELS).stream()
                        .filter(span -> !viewpoint.hidesFuture() || span.startNanos() <= viewpoint.timeNanos())
                        .map(Span::what)
                        .limit(MOST_ARROWS + 1)
                        .toList())
                .filter(pairs -> !pairs.isEmpty())
                .limit(MOST_ARROWS)
                .toList();
        int each = byMistake.stream().mapToInt(List::size).sum() <= MOST_ARROWS ? MOST_ARROWS : 1;
        return byMistake.stream().flatMap(pairs -> pairs.stream().limit(each)).toList();
    }

    private void cure(Troubles.Pair pair, double x) {
        Hazard hazard = pair.hazard();
        String words = "%s, %s: %s"
                .formatted(HazardSentences.label(hazard.kind()), hazard.buffer(), HazardSentences.shortCure(hazard));
        // It goes to the nearest place that the frames' own flags leave it, if there is one.
        Stream.concat(Stream.of(x), taken.stream().map(other -> other.right() + halfWidth(words) + 1))
                .filter(centre -> isClear(place(words, centre)))
                .min(Comparator.comparingDouble(centre -> Math.abs(centre - x)))
                .ifPresent(centre ->
                        tag(words, centre, pair.event(), viewpoint.palette().alert()));
    }

    /** A flag where a frame went wrong: before its upload, or at its render. A deadlock's is in the host's row. */
    private void symptom(Span<Event> incident) {
        Event event = incident.what();
        boolean late = event instanceof FrameEvent.TornFrame || event instanceof FrameEvent.StalePick;
        Rect lane = event instanceof HostEvent
                ? geometry.hostRow()
                : late ? geometry.rowFor(new FrameStage(Stage.RENDER, 0, 0)) : geometry.lane(0);
        double x = geometry.axis().x(incident.startNanos());
        Colour colour = colourOf(incident);
        sketch.line(Pen.solid(colour, 3), x, lane.y() - 2, x, lane.bottom() + 2);
        sketch.upright(Pen.solid(colour, 1.2), x, lane.bottom(), row.bottom());
        flag(incident, x);
    }

    /** A hazard's flag hangs from the host's row, where its later command was issued. */
    private void hazard(Span<Event> incident) {
        double x = geometry.axis().x(incident.startNanos());
        sketch.line(Pen.solid(colourOf(incident), 2), x, row.y() - 3, x, row.bottom());
        flag(incident, x);
    }

    /** Flags that have room say what happened. */
    private void flag(Span<Event> incident, double x) {
        String label = Symptom.of(incident.what()).map(Symptom::label).orElseThrow();
        if (isClear(place(label, x))) {
            tag(label, x, incident.startEvent(), colourOf(incident));
        } else {
            // A flag that is pointed at must stay under the pointer, though its cure may have taken the room of its
            // tag.
            boolean selected =
                    viewpoint.selection() instanceof Target.OfSpan span && span.event() == incident.startEvent();
            spot(selected ? place(label, x) : row.across(x - 2, x + 2), label, incident.startEvent());
        }
    }

    private void tag(String words, double x, int event, Colour colour) {
        Rect place = place(words, x);
        taken.add(place);
        tags.add(() -> {
            sketch.tag(words, x, row.centreY(), geometry.axis().plot(), colour);
            spot(place, words, event);
        });
    }

    private void spot(Rect rect, String label, int event) {
        sketch.spot(
                rect,
                new Target.OfSpan(() -> label, event),
                () -> run.trace().get(event).event() instanceof Hazard hazard
                        ? HazardArrow.tip(hazard)
                        : viewpoint.narrator().sentenceAt(event));
    }

    private Rect place(String words, double x) {
        double half = halfWidth(words);
        double left = Math.max(row.x() - 2, Math.min(row.right() + 2 - 2 * half, x - half));
        return row.across(left, left + 2 * half);
    }

    private static double halfWidth(String words) {
        return Typeface.STRONG.width(words) / 2 + 8;
    }

    private boolean isClear(Rect place) {
        return taken.stream().noneMatch(other -> other.right() > place.x() && other.x() < place.right());
    }

    private Colour colourOf(Span<Event> incident) {
        return viewpoint.palette().faded(viewpoint.palette().alert(), viewpoint.progressOf(incident.startEvent()));
    }
}
