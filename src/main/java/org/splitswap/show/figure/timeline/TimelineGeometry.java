package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.draw.Typeface;

/** Where the rows of the timeline lie: the {@link LaneRows}, and below them a pipeline's {@link ThinRows}. */
public final class TimelineGeometry {
    private static final double NAME_COLUMN = 100;
    private static final double WIDEST_NAME_COLUMN = 130;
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

    /** The same for frames that go in parts, of which fewer fit. */
    private static final int OPENING_SPANS = 16;

    /** A pipeline with more lanes than these shares their height among them, so that its other rows stay legible. */
    private static final int ASSURED_LANES = 4;

    /** On paper, so many lanes have their full height, and further ones make all thinner until a label only just fits. */
    private static final int ROOMY_LANES = 8;

    private static final double ROOMY_LANE = 36;
    private static final double LABELLED_LANE = 15;

    private final Viewpoint viewpoint;
    private final LaneRows lanes;
    private final ThinRows thin;
    private final Axis axis;
    private final Axis overview;
    private final double nameColumn;
    private final double laneHeight;
    private final double lastLaneHeight;
    private final double setHeight;

    /** The rows fill the axis's plot. Among many thin lanes the last, which is the render's, keeps room for a label. */
    private TimelineGeometry(
            Viewpoint viewpoint, ThinRows thin, Axis axis, Axis overview, double nameColumn, double setHeight) {
        this.viewpoint = viewpoint;
        this.thin = thin;
        this.axis = axis;
        this.overview = overview;
        this.nameColumn = nameColumn;
        this.setHeight = setHeight;
        lanes = LaneRows.of(viewpoint);
        int count = lanes.all().size();
        double room = axis.plot().height() - thin.count() * setHeight;
        boolean endsWithRender = count > 1 && lanes.all().get(count - 1).stage().equals(Optional.of(Stage.RENDER));
        lastLaneHeight = Math.max(room / Math.max(1, count), endsWithRender ? Math.min(LEAST_SET + 1, room / 4) : 0);
        laneHeight = count > 1 ? (room - lastLaneHeight) / (count - 1) : room;
    }

    public static TimelineGeometry of(Rect area, Viewpoint viewpoint, Range range, boolean withOverview) {
        int lanes = LaneRows.of(viewpoint).all().size();
        ThinRows thin = ThinRows.of(viewpoint);
        double room = area.height() - RULER - (withOverview ? OVERVIEW : 0);
        double laneHeight = Math.min(MOST_LANE, Math.max(LEAST_LANE, room / (lanes + SET_SHARE * thin.count())));
        double lanesHeight = viewpoint.run().ring().isEmpty()
                ? lanes * laneHeight
                : Math.min(
                        lanes * laneHeight,
                        Math.max(
                                ASSURED_LANES * LEAST_LANE,
                                room - thin.count() * (lanes > ROOMY_LANES ? LABELLED_LANE : LEAST_SET)));
        double setHeight =
                Math.max(1, Math.min(SET_SHARE * laneHeight, (room - lanesHeight) / Math.max(1, thin.count())));
        double names = Math.max(NAME_COLUMN, thin.display() ? WIDEST_NAME_COLUMN : nameColumn(viewpoint));
        Rect plot = new Rect(
                area.x() + names, area.y() + RULER, area.width() - names - 4, lanesHeight + thin.count() * setHeight);
        Rect strip = plot.band(plot.bottom() + 6, withOverview ? OVERVIEW - 8 : 0);
        return new TimelineGeometry(
                viewpoint, thin, new Axis(range, plot), new Axis(whole(viewpoint), strip), names, setHeight);
    }

    /** The lanes alone, across the plot of an axis. */
    static TimelineGeometry ofLanes(Viewpoint viewpoint, Axis axis) {
        return new TimelineGeometry(viewpoint, ThinRows.NONE, axis, axis, nameColumn(viewpoint), 0);
    }

    /** What the lanes' names need. A queue's is the user's, and may have to be cut short. */
    static double nameColumn(Viewpoint viewpoint) {
        return Math.min(
                WIDEST_NAME_COLUMN,
                LaneRows.of(viewpoint).all().stream()
                        .mapToDouble(lane -> Math.ceil(Typeface.BODY.width(lane.name())) + TimelineFigure.NAME_GAP)
                        .max()
                        .orElse(0));
    }

    /** The same in every arrangement, so that choosing another moves nothing else in the window. */
    public static double leastHeight(Timeline timeline) {
        int lanes = timeline.sets().isEmpty() ? timeline.lanes().size() : ASSURED_LANES;
        return RULER + OVERVIEW + lanes * LEAST_LANE + ThinRows.most(timeline).count() * LEAST_SET;
    }

    /** Whether it has so many lanes that a slide does better to thin them than to shrink its text. */
    public static boolean hasManyLanes(Viewpoint viewpoint) {
        return viewpoint.run().ring().isPresent()
                && LaneRows.of(viewpoint).all().size() > ROOMY_LANES;
    }

    /** A height at which every row has room to spare. */
    public static double roomyHeight(Viewpoint viewpoint) {
        int lanes = LaneRows.of(viewpoint).all().size();
        double lanesHeight = hasManyLanes(viewpoint)
                ? Math.max(ROOMY_LANE * ROOMY_LANES, LABELLED_LANE * lanes)
                : ROOMY_LANE * lanes;
        return RULER
                + lanesHeight
                + ROOMY_LANE
                        * SET_SHARE
                        * ThinRows.most(viewpoint.run().timeline()).count();
    }

    public static Range whole(Viewpoint viewpoint) {
        return upTo(viewpoint.run().timeline().endNanos(), viewpoint);
    }

    /** The first few frames, or fewer if they go in many parts, but always a whole one. */
    public static Range opening(Viewpoint viewpoint) {
        Timeline timeline = viewpoint.run().timeline();
        List<List<Span<Subject>>> stages = timeline.lanes().stream()
                .filter(lane -> lane.stage().isPresent())
                .map(lane -> lane.work().spans())
                .filter(spans -> !spans.isEmpty())
                .toList();
        int parts = stages.stream()
                .mapToInt(spans -> spans.get(0).what() instanceof FrameStage work
                        ? work.part().count()
                        : 1)
                .max()
                .orElse(1);
        int frames = Math.max(1, Math.min(OPENING_FRAMES, OPENING_SPANS / parts));
        List<Span<FrameStage>> gaps = timeline.gaps().spans();
        if (gaps.size() >= frames) {
            return upTo(gaps.get(frames - 1).startNanos() * 1.02, viewpoint);
        }
        // Few frames are drawn, if any, so the spans of the stages are counted instead.
        int spans = frames * parts;
        OptionalLong end = stages.stream()
                .filter(stage -> stage.size() > spans)
                .mapToLong(stage -> stage.get(spans - 1).endNanos())
                .max();
        return end.isPresent() && stages.stream().anyMatch(stage -> stage.size() > 2 * spans)
                ? upTo(end.getAsLong() * 1.02, viewpoint)
                : whole(viewpoint);
    }

    /** The end of an axis would give a hidden future away, so then it is a round number. */
    private static Range upTo(double nanos, Viewpoint viewpoint) {
        long step = Rulers.roundStep(nanos / 4);
        return new Range(0, Math.max(1, viewpoint.hidesFuture() ? step * Math.ceil(1.1 * nanos / step) : nanos));
    }

    public Axis axis() {
        return axis;
    }

    /** The strip that stands for the whole run. */
    public Axis overview() {
        return overview;
    }

    public double laneHeight() {
        return laneHeight;
    }

    LaneRows lanes() {
        return lanes;
    }

    ThinRows thin() {
        return thin;
    }

    double nameColumn() {
        return nameColumn;
    }

    double setHeight() {
        return setHeight;
    }

    Rect lane(int index) {
        double height = index == lanes.all().size() - 1 ? lastLaneHeight : laneHeight;
        return axis.plot().band(axis.plot().y() + index * laneHeight, height).inset(0, height / 11);
    }

    Rect hostRow() {
        return thinRow(0);
    }

    Rect incidentRow() {
        return thinRow(thin.troubleRow());
    }

    Rect gapRow() {
        return thinRow(thin.gapRow());
    }

    Rect set(int set) {
        return thinRow(thin.setRow(set));
    }

    Rect waitingRow() {
        return thinRow(thin.waitingRow());
    }

    Rect screenRow() {
        return thinRow(thin.screenRow());
    }

    private Rect thinRow(int index) {
        return axis.plot()
                .band(axis.plot().bottom() - (thin.count() - index) * setHeight, setHeight)
                .inset(0, setHeight / 13);
    }

    /** The row of a command's span. A presented frame is in the screen's. */
    Rect rowOf(Span<Subject> command) {
        return command.what() instanceof Presented
                ? rowFor(command.what())
                : lane(lanes.openedBy(command.startEvent(), command.startNanos())
                        .orElse(0));
    }

    /** The same for a command that has no span, or none that may be shown. */
    Rect rowFor(Subject command) {
        if (command instanceof FrameStage work) {
            return lane(lanes.rowFor(work));
        }
        return thin.display() ? screenRow() : lane(lanes.all().size() - 1);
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
                .visible((long) axis.range().from(), (long) axis.range().to(), (long)
                        Math.max(1, pixels * axis.perPixel()))
                .stream()
                .filter(span -> span.startEvent() <= viewpoint.horizon()
                        && (axis.shows(span.startNanos(), span.endNanos() + 1)
                                || (span.nanos() == 0 && axis.range().contains(span.startNanos()))))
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
}
