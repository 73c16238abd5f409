package org.splitswap.show.figure.timeline;

import java.util.List;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;

/**
 * Where the rows of the timeline lie: a lane each, then any incidents, then the gaps between frames, then a row for each set.
 *
 * @param overview the strip that stands for the whole run
 */
public record TimelineGeometry(
        Viewpoint viewpoint, Axis axis, Axis overview, int lanes, int sets, double laneHeight, double setHeight) {
    static final double NAME_COLUMN = 100;
    private static final double RULER = 20;
    private static final double OVERVIEW = 22;
    private static final double LEAST_LANE = 19;
    private static final double LEAST_SET = 11;
    private static final double MOST_LANE = 80;

    /** A set's row is this much of a lane's height, while there is room. */
    private static final double SET_SHARE = 0.75;

    /** The first view shows so many frames, which leaves each span wide enough for its label. */
    private static final int OPENING_FRAMES = 6;

    private static final double LEAST_SPAN_PIXELS = 4;

    public static TimelineGeometry of(Rect area, Viewpoint viewpoint, Range range, boolean withOverview) {
        Timeline timeline = viewpoint.run().timeline();
        int lanes = timeline.lanes().size();
        int sets = timeline.sets().size();
        int thinRows = thinRows(timeline, viewpoint.horizon());
        double room = area.height() - RULER - (withOverview ? OVERVIEW : 0);
        double laneHeight = Math.min(MOST_LANE, Math.max(LEAST_LANE, room / (lanes + SET_SHARE * thinRows)));
        double setHeight = Math.min(SET_SHARE * laneHeight, (room - lanes * laneHeight) / Math.max(1, thinRows));
        Rect plot = new Rect(
                area.x() + NAME_COLUMN,
                area.y() + RULER,
                area.width() - NAME_COLUMN - 4,
                lanes * laneHeight + thinRows * setHeight);
        Rect strip = plot.band(plot.bottom() + 6, withOverview ? OVERVIEW - 8 : 0);
        return new TimelineGeometry(
                viewpoint,
                new Axis(range, plot),
                new Axis(whole(viewpoint), strip),
                lanes,
                sets,
                laneHeight,
                setHeight);
    }

    public static double leastHeight(Timeline timeline) {
        return RULER
                + OVERVIEW
                + timeline.lanes().size() * LEAST_LANE
                + thinRows(timeline, Integer.MAX_VALUE) * LEAST_SET;
    }

    /** A height at which every row has room to spare. */
    public static double roomyHeight(Timeline timeline) {
        return RULER + 36 * (timeline.lanes().size() + SET_SHARE * thinRows(timeline, Integer.MAX_VALUE));
    }

    public static Range whole(Viewpoint viewpoint) {
        return upTo(viewpoint.run().timeline().endNanos(), viewpoint);
    }

    public static Range opening(Viewpoint viewpoint) {
        List<Span<FrameStage>> gaps = viewpoint.run().timeline().gaps().spans();
        return gaps.size() < OPENING_FRAMES
                ? whole(viewpoint)
                : upTo(gaps.get(OPENING_FRAMES - 2).endNanos() * 1.02, viewpoint);
    }

    /** The end of an axis would give a hidden future away, so then it is a round number. */
    private static Range upTo(double nanos, Viewpoint viewpoint) {
        long step = Rulers.roundStep(nanos / 4);
        return new Range(0, Math.max(1, viewpoint.hidesFuture() ? step * Math.ceil(1.1 * nanos / step) : nanos));
    }

    public Rect lane(int index) {
        return axis.plot()
                .band(axis.plot().y() + index * laneHeight, laneHeight)
                .inset(0, laneHeight / 11);
    }

    Rect incidentRow() {
        return set(-2);
    }

    Rect gapRow() {
        return set(-1);
    }

    Rect set(int set) {
        return axis.plot()
                .band(axis.plot().bottom() - (sets - set) * setHeight, setHeight)
                .inset(0, setHeight / 13);
    }

    /** Whether a track's spans are too many to tell apart along an axis, so that only its {@link BusyBand} is drawn. */
    static boolean isCrowded(Track<?> track, Axis along) {
        return track.count((long) along.range().from(), (long) along.range().to()) * LEAST_SPAN_PIXELS
                > along.plot().width();
    }

    /** The spans to draw one by one: none of a crowded track. */
    <T> List<Span<T>> visible(Track<T> track) {
        return isCrowded(track, axis) ? List.of() : sampled(track, 1);
    }

    /** At most one span in so many pixels. */
    <T> List<Span<T>> sampled(Track<T> track, double pixels) {
        return track
                .visible((long) axis.range().from(), (long) axis.range().to(), (long) (pixels * axis.perPixel()))
                .stream()
                .filter(span ->
                        span.startEvent() <= viewpoint.horizon() && axis.shows(span.startNanos(), span.endNanos() + 1))
                .toList();
    }

    /** A span's box: never too thin to see, and with a hairline between it and the next. */
    Rect box(Span<?> span, Rect row) {
        Rect box = axis.box(span.startNanos(), shownEnd(span), row);
        return box.inset(box.width() > 5 ? 0.5 : Math.min(0, box.width() - 1.5) / 2, 0);
    }

    double shownEnd(Span<?> span) {
        return viewpoint.conceals(span) ? viewpoint.timeNanos() : span.endNanos();
    }

    /** Even an empty row for incidents would give a hidden future away. */
    static boolean hasIncidentBy(int event, Timeline timeline) {
        return timeline.incidents().spans().stream().limit(1).anyMatch(first -> first.startEvent() <= event);
    }

    private static int thinRows(Timeline timeline, int lastEventShown) {
        return timeline.sets().isEmpty()
                ? 0
                : timeline.sets().size() + (hasIncidentBy(lastEventShown, timeline) ? 2 : 1);
    }
}
