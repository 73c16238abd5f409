package org.splitswap.ui.panel;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.beans.binding.DoubleExpression;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.into.StepTarget;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.timeline.LaneRows;
import org.splitswap.show.figure.timeline.TimelineFigure;
import org.splitswap.show.figure.timeline.TimelineGeometry;
import org.splitswap.show.narrate.Summary;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.into.StepIn;
import org.splitswap.ui.model.Workbench;

/** The timeline. It scrolls to keep the cursor in view. */
public final class TimelinePanel extends ZoomPanel {
    /** No driver's clock is finer than this. */
    private static final double SHORTEST_NANOS = 1000;

    private static final String ROWS_EXPLAINED =
            "What the rows stand for: the stages of a frame, the queues that the loop puts commands in, or the engines, which are the parts of the device that copy and compute.";

    private final Label caveat = Controls.styled(Controls.named("rows-caveat", new WrappingLabel()), "status");
    private boolean draggingOverview;

    /** The hazard under the pointer, which is drawn as if it were selected. */
    private Optional<Target.OfSpan> pointedAt = Optional.empty();

    public final TimelineMarks marks;

    TimelinePanel(Workbench workbench, StepIn stepIn, DoubleExpression scale) {
        super("timeline", "Timeline", workbench.playback(), scale);
        marks = new TimelineMarks(workbench, this, stepIn);
        getChildren().addAll(caveat, marks);
        header.getChildren().add(1, rowsChoice());
        // The figures of a whole run take a walk through it, so they are not made again at every step.
        StringProperty summary = new SimpleStringProperty("");
        playback.onRun(run -> summary.set(Summary.timeline(run)));
        playback.onPicture(
                viewpoint -> status.setText(viewpoint.hidesAny() ? viewpoint.timelineSummary() : summary.get()));
        canvas.accessibleTextProperty().bind(status.textProperty().map(words -> "Timeline: " + words));
        playback.onRun(run -> {
            chosen = Optional.of(TimelineGeometry.opening(playback.viewpointAt(run, Trace.START)));
            canvas.minHeightProperty()
                    .bind(scale.multiply(Math.min(340, TimelineGeometry.leastHeight(run.timeline()))));
        });
        // A hidden future has a rounded axis. Unless the user has zoomed, the axis follows.
        playback.futureHidden()
                .addListener((property, was, now) -> playback.run().ifPresent(run -> {
                    Viewpoint before =
                            new Viewpoint(run, Trace.START, Target.none(), playback.palette(), was, Marks.NONE);
                    if (chosen.equals(Optional.of(TimelineGeometry.opening(before)))) {
                        chosen = Optional.of(TimelineGeometry.opening(playback.viewpointAt(run, Trace.START)));
                        playback.viewpoint().get().ifPresent(this::follow);
                    }
                }));
        playback.viewpoint()
                .addListener((property, old, now) -> now.filter(
                                viewpoint -> old.isEmpty() || old.get().position() != viewpoint.position())
                        .ifPresent(this::follow));
        canvas.addEventHandler(
                MouseEvent.MOUSE_PRESSED,
                event -> draggingOverview = playback.viewpoint()
                        .get()
                        .filter(viewpoint -> viewpoint.shows(Detail.OVERVIEW)
                                && canvas.pointer(0, event.getY()).y()
                                        > geometry(viewpoint).axis().plot().bottom())
                        .isPresent());
        // Filters come before the handler that shows the tip, which repainting would hide again.
        canvas.addEventFilter(
                MouseEvent.MOUSE_MOVED,
                event -> pointAt(canvas.pointer(event.getX(), event.getY()).target()));
        canvas.addEventFilter(MouseEvent.MOUSE_EXITED, event -> pointAt(Target.none()));
        playback.onRun(run -> pointedAt = Optional.empty());
        canvas.onClick((pointer, event) -> {
            // A first click may call up the code, and move the spans from under the pointer.
            Optional<StepTarget> kernel = playback.viewpoint()
                    .get()
                    .filter(any -> event.getClickCount() == 2)
                    .flatMap(shown -> stepIn.targetOf(shown.selection()));
            kernel.ifPresentOrElse(
                    stepIn::stepInto,
                    () -> playback.viewpoint().get().ifPresent(viewpoint -> click(pointer, viewpoint)));
        });
        canvas.setTips(pointer -> pointer.spot()
                .map(spot -> spot.tip().get()
                        + (stepIn.targetOf(spot.target()).isPresent()
                                ? "\nDouble-click to step into the kernel"
                                : "")));
    }

    @Override
    void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        Viewpoint shown = pointedAt.map(viewpoint::selecting).orElse(viewpoint);
        TimelineFigure.draw(sketch, shown, geometry(shown));
    }

    @Override
    Axis axis(Viewpoint viewpoint) {
        return geometry(viewpoint).axis();
    }

    @Override
    Range limit(Range range, Run run) {
        return range.within(TimelineGeometry.whole(playback.viewpointAt(run, Trace.START)), SHORTEST_NANOS);
    }

    @Override
    double centre(Viewpoint viewpoint, Range range) {
        return range.contains(viewpoint.timeNanos()) ? viewpoint.timeNanos() : range.from() + range.length() / 2;
    }

    @Override
    public void fit() {
        chosen = Optional.empty();
        canvas.repaint();
    }

    @Override
    void drag(FigureCanvas.Pointer pointer, double dx) {
        if (draggingOverview) {
            centreOnOverview(pointer);
        } else {
            super.drag(pointer, dx);
        }
    }

    private TimelineGeometry geometry(Viewpoint viewpoint) {
        return TimelineGeometry.of(
                canvas.area(),
                viewpoint,
                chosen.orElse(TimelineGeometry.whole(viewpoint)),
                viewpoint.shows(Detail.OVERVIEW));
    }

    /** It shows the rows that are on screen, which are the usual ones for each run until the user chooses. */
    private Button rowsChoice() {
        Button button = Controls.styled(
                Controls.named("rows", new Button("", new FontIcon(Feather.CHEVRON_DOWN))), Styles.FLAT, "tight");
        button.setContentDisplay(ContentDisplay.RIGHT);
        button.setMinWidth(USE_PREF_SIZE);
        button.setTooltip(Controls.tooltip(ROWS_EXPLAINED));
        ContextMenu menu = new ContextMenu();
        for (Rows rows : Rows.values()) {
            menu.getItems()
                    .add(Controls.item("Rows by " + Keywords.of(rows), () -> playback.setRows(Optional.of(rows))));
        }
        button.setOnAction(event -> menu.show(button, Side.BOTTOM, 0, 0));
        playback.viewpoint().subscribe(shown -> {
            Optional<Viewpoint> pipeline =
                    shown.filter(viewpoint -> viewpoint.run().ring().isPresent());
            Controls.show(
                    button,
                    pipeline.filter(viewpoint -> viewpoint.shows(Detail.FIGURES))
                            .isPresent());
            pipeline.ifPresent(viewpoint ->
                    button.setText("by " + Keywords.of(LaneRows.of(viewpoint).by())));
            caveat.setText(pipeline.flatMap(viewpoint -> LaneRows.of(viewpoint).caveat(viewpoint.run()))
                    .orElse(""));
            Controls.show(caveat, !caveat.getText().isEmpty());
        });
        return button;
    }

    private void pointAt(Target target) {
        Optional<Target.OfSpan> hazard = target instanceof Target.OfSpan span
                        && playback.run()
                                .filter(run -> span.event() < run.trace().size()
                                        && run.trace().get(span.event()).event() instanceof Hazard)
                                .isPresent()
                ? Optional.of(span)
                : Optional.empty();
        if (!hazard.map(Target.OfSpan::event).equals(pointedAt.map(Target.OfSpan::event))) {
            pointedAt = hazard;
            canvas.repaint();
        }
    }

    /** Turns the page when the cursor leaves it, and keeps a little of what led there. */
    private void follow(Viewpoint viewpoint) {
        double now = viewpoint.timeNanos();
        chosen = chosen.map(range -> range.contains(now)
                ? range
                : limit(
                        range.shifted(now - range.from() - range.length() * (now > range.to() ? 0.25 : 0.75)),
                        viewpoint.run()));
    }

    private void click(FigureCanvas.Pointer pointer, Viewpoint viewpoint) {
        if (draggingOverview) {
            centreOnOverview(pointer);
            return;
        }
        playback.select(pointer.target());
        if (pointer.target() instanceof Target.OfSpan span) {
            playback.goTo(span.event());
        } else if (pointer.x() >= axis(viewpoint).plot().x()) {
            playback.goTo(
                    viewpoint.run().trace().cursorAtTime((long) axis(viewpoint).valueAt(pointer.x())));
        }
    }

    private void centreOnOverview(FigureCanvas.Pointer pointer) {
        double at =
                geometry(playback.viewpoint().get().orElseThrow()).overview().valueAt(pointer.x());
        change(axis ->
                axis.range().shifted(at - axis.range().from() - axis.range().length() / 2));
    }
}
