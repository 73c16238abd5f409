package org.splitswap.ui.panel;

import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.EventLabels;
import org.splitswap.ui.control.Controls;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.control.WrappingLabel;
import org.splitswap.ui.dialog.Dialogs;
import org.splitswap.ui.into.StepIn;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;

/** Lets the user put notes and a measuring tape on the timeline, and lists the notes beneath it. */
public final class TimelineMarks extends WrappingLabel {
    /** An end of the tape jumps to the edge of a span that is this near. */
    private static final double SNAP_PIXELS = 8;

    private final Workbench workbench;
    private final Playback playback;
    private final ZoomPanel panel;
    private final ContextMenu menu = new ContextMenu();
    private OptionalLong tapeStart = OptionalLong.empty();

    TimelineMarks(Workbench workbench, ZoomPanel panel, StepIn stepIn) {
        this.workbench = workbench;
        this.panel = panel;
        playback = workbench.playback();
        setId("notes");
        setMaxWidth(Double.MAX_VALUE);
        playback.onRun(run -> tapeStart = OptionalLong.empty());
        playback.viewpoint().subscribe(shown -> {
            setText(shown.stream()
                    .flatMap(viewpoint -> viewpoint.notes().entrySet().stream()
                            .map(note -> viewpoint.marks().numberOf(note.getKey()) + ": "
                                    + RightToLeft.isolate(note.getValue())))
                    .collect(Collectors.joining("   ·   ")));
            Controls.show(this, !getText().isEmpty());
        });
        FigureCanvas canvas = panel.canvas;
        canvas.addEventFilter(MouseEvent.ANY, event -> {
            if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
                menu.hide();
            }
            if (event.isShiftDown()
                    && event.getButton() == MouseButton.PRIMARY
                    && playback.run().isPresent()) {
                event.consume();
                stretch(event);
            }
        });
        canvas.setOnContextMenuRequested(event -> playback.viewpoint().get().ifPresent(viewpoint -> {
            FigureCanvas.Pointer pointer = canvas.pointer(event.getX(), event.getY());
            offer(pointer, viewpoint);
            stepIn.targetOf(pointer.target())
                    .ifPresent(kernel -> menu.getItems()
                            .add(0, Controls.item("Step into the kernel", () -> stepIn.stepInto(kernel))));
            menu.show(canvas.getScene().getWindow(), event.getScreenX(), event.getScreenY());
        }));
    }

    /** Edits the note of the span that was clicked last or, with none, of the one that began last. */
    public void noteAtCursor() {
        if (panel.getScene() == null) {
            workbench.notices().tell("A note goes on the timeline, which is not on screen.");
            return;
        }
        playback.viewpoint()
                .get()
                .ifPresent(viewpoint -> IntStream.concat(
                                viewpoint.selection() instanceof Target.OfSpan span
                                        ? IntStream.of(span.event())
                                        : IntStream.empty(),
                                IntStream.iterate(playback.cursor().get(), event -> event >= 0, event -> event - 1))
                        .filter(event -> takesNote(viewpoint.run(), event))
                        .findFirst()
                        .ifPresentOrElse(
                                event -> editNote(viewpoint, event),
                                () -> workbench
                                        .notices()
                                        .tell("A note goes on a span of the timeline. Click one first.")));
    }

    public void measureAtCursor() {
        if (panel.getScene() == null) {
            workbench.notices().tell("The measuring tape goes on the timeline, which is not on screen.");
            return;
        }
        playback.viewpoint()
                .get()
                .map(shown -> shown.at(playback.cursor().get()))
                .ifPresent(viewpoint -> measure(viewpoint.measurable((long) viewpoint.timeNanos())));
    }

    private void measure(long nanos) {
        if (tapeStart.isEmpty()) {
            tapeStart = OptionalLong.of(nanos);
            workbench
                    .notices()
                    .tell("Measuring from " + Times.format(nanos) + ". Now choose the other end in the same way.");
        } else {
            setTape(Optional.of(Marks.Measure.between(tapeStart.getAsLong(), nanos)));
            tapeStart = OptionalLong.empty();
            workbench.notices().dismiss();
        }
    }

    private void stretch(MouseEvent event) {
        long nanos = snapped(panel.canvas.pointer(event.getX(), 0).x());
        if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
            tapeStart = OptionalLong.of(nanos);
        }
        tapeStart.ifPresent(start -> setTape(Optional.of(Marks.Measure.between(start, nanos))));
        if (event.getEventType() == MouseEvent.MOUSE_RELEASED) {
            tapeStart = OptionalLong.empty();
        }
    }

    private void offer(FigureCanvas.Pointer pointer, Viewpoint viewpoint) {
        menu.getItems().clear();
        if (pointer.target() instanceof Target.OfSpan span && takesNote(viewpoint.run(), span.event())) {
            menu.getItems()
                    .add(Controls.item(
                            viewpoint.marks().notes().containsKey(span.event()) ? "Edit the note…" : "Add a note…",
                            () -> editNote(viewpoint, span.event())));
        }
        long nanos = snapped(pointer.x());
        menu.getItems()
                .add(Controls.item(
                        tapeStart.isEmpty() ? "Measure from here  (or drag with Shift)" : "Measure to here",
                        () -> measure(nanos)));
        viewpoint
                .marks()
                .measure()
                .ifPresent(tape ->
                        menu.getItems().add(Controls.item("Remove the measurement", () -> setTape(Optional.empty()))));
    }

    private void editNote(Viewpoint viewpoint, int event) {
        new Dialogs(panel.getScene().getWindow())
                .askForText(
                        "Note",
                        "A note on '"
                                + RightToLeft.isolateIn(EventLabels.ofSpanOpenedBy(
                                        viewpoint.run().trace().get(event).event()))
                                + "'. An empty one is removed.",
                        viewpoint.marks().notes().getOrDefault(event, ""),
                        text -> playback.mark(marks -> marks.withNote(event, text)));
    }

    private void setTape(Optional<Marks.Measure> tape) {
        playback.mark(marks -> marks.withMeasure(tape.filter(measure -> measure.nanos() > 0)));
    }

    private static boolean takesNote(Run run, int event) {
        return run.timeline().spanOpenedBy(event, run.trace().timeAt(event)).isPresent();
    }

    private long snapped(double x) {
        Axis axis = panel.axis();
        Viewpoint viewpoint = playback.viewpoint().get().orElseThrow();
        long nanos = viewpoint.measurable(
                (long) Math.max(axis.range().from(), Math.min(axis.range().to(), axis.valueAt(x))));
        long reach = (long) (SNAP_PIXELS * axis.perPixel());
        return viewpoint.run().timeline().lanes().stream()
                .flatMap(lane -> lane.work().visible(nanos - reach, nanos + reach, (long) axis.perPixel()).stream())
                .filter(span -> !viewpoint.conceals(span))
                .flatMap(span -> Stream.of(span.startNanos(), span.endNanos()))
                .filter(edge -> Math.abs(edge - nanos) <= reach)
                .min(Comparator.comparingLong(edge -> Math.abs(edge - nanos)))
                .orElse(nanos);
    }
}
