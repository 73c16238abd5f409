package org.splitswap.show.figure;

import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/**
 * What every figure is drawn from.
 *
 * @param position a cursor that may lie between events: 4.25 is a quarter of the way through event 5. Animation in
 *     either direction is nothing but moving it.
 * @param byEvent whether the viewer goes from event to event. Otherwise the end of a step stands for the whole step.
 * @param rows those that the viewer has chosen for a pipeline; otherwise whichever suit the run
 * @param binary whether a buddy pool shows its addresses in binary
 * @param hidden what a lesson has not explained yet
 */
public record Viewpoint(
        Run run,
        double position,
        Target selection,
        Palette palette,
        boolean hidesFuture,
        Marks marks,
        boolean byEvent,
        Optional<Rows> rows,
        boolean binary,
        Set<Detail> hidden) {
    public Viewpoint(
            Run run,
            double position,
            Target selection,
            Palette palette,
            boolean hidesFuture,
            Marks marks,
            boolean byEvent) {
        this(run, position, selection, palette, hidesFuture, marks, byEvent, Optional.empty(), false, Set.of());
    }

    public Viewpoint(Run run, double position, Target selection, Palette palette, boolean hidesFuture, Marks marks) {
        this(run, position, selection, palette, hidesFuture, marks, false);
    }

    public Viewpoint(Run run, double position, Target selection, Palette palette) {
        this(run, position, selection, palette, false, Marks.NONE);
    }

    public Viewpoint at(double newPosition) {
        return new Viewpoint(run, newPosition, selection, palette, hidesFuture, marks, byEvent, rows, binary, hidden);
    }

    public Viewpoint withByEvent(boolean newByEvent) {
        return new Viewpoint(run, position, selection, palette, hidesFuture, marks, newByEvent, rows, binary, hidden);
    }

    public Viewpoint withRows(Optional<Rows> newRows) {
        return new Viewpoint(run, position, selection, palette, hidesFuture, marks, byEvent, newRows, binary, hidden);
    }

    public Viewpoint withBinary(boolean newBinary) {
        return new Viewpoint(run, position, selection, palette, hidesFuture, marks, byEvent, rows, newBinary, hidden);
    }

    public Viewpoint hiding(Set<Detail> details) {
        return new Viewpoint(run, position, selection, palette, hidesFuture, marks, byEvent, rows, binary, details);
    }

    public boolean shows(Detail detail) {
        return !hidden.contains(detail);
    }

    public Viewpoint selecting(Target target) {
        return new Viewpoint(run, position, target, palette, hidesFuture, marks, byEvent, rows, binary, hidden);
    }

    /** As it is exported: in a palette of its own, and with nothing selected. */
    public Viewpoint in(Palette newPalette) {
        return new Viewpoint(
                run, position, Target.none(), newPalette, hidesFuture, marks, byEvent, rows, binary, hidden);
    }

    /** The last event that may be shown. */
    public int horizon() {
        return hidesFuture ? cursor() : run.trace().last();
    }

    /** Whether there are events that may not be shown, and so no statistics for the whole run either. */
    public boolean hidesAny() {
        return horizon() < run.trace().last();
    }

    /** Whether the end of a span may not be shown. */
    public boolean conceals(Span<?> span) {
        return hidesFuture && span.endNanos() > timeNanos();
    }

    /** The notes on spans that may be shown. */
    public SortedMap<Integer, String> notes() {
        return marks.notes().headMap(horizon() + 1);
    }

    /** The measuring tape, as far as it lies within the run. */
    public Optional<Marks.Measure> tape() {
        long end = run.timeline().endNanos();
        return marks.measure()
                .filter(tape -> tape.fromNanos() < end)
                .map(tape -> new Marks.Measure(tape.fromNanos(), Math.min(end, tape.toNanos())));
    }

    /** The nearest time to one that can be measured to: within the run, and not in a hidden future. */
    public long measurable(long nanos) {
        long end = run.timeline().endNanos();
        return Math.max(0, Math.min(nanos, hidesFuture ? Math.min(end, (long) timeNanos()) : end));
    }

    public Narrator narrator() {
        return new Narrator(run, hidesFuture);
    }

    /** Whether the picture rests at the end of a step, and stands for all of it. */
    public boolean showsWholeStep() {
        return !byEvent && position == run.trace().endOfStep(step());
    }

    /** What the picture shows: a whole step, or the event that is happening. */
    public String caption() {
        return showsWholeStep() ? narrator().stepSummary(step()) : narrator().sentenceAt(cursor());
    }

    public int step() {
        return run.trace().stepAt(cursor());
    }

    /** The timeline's statistics in words, unless they are hidden. */
    public String timelineSummary() {
        return hidesAny() ? "the future is hidden" : Summary.timeline(run);
    }

    /** The event that is happening or has just happened. */
    public int cursor() {
        return (int) Math.ceil(position);
    }

    /** How far that event has got, from 0 to 1, easing in and out. */
    public double progress() {
        double share = 1 - (cursor() - position);
        return share * share * (3 - 2 * share);
    }

    /** How far any event has got. */
    public double progressOf(int event) {
        return event < cursor() ? 1 : event == cursor() ? progress() : 0;
    }

    public Optional<Event> event() {
        return eventAt(cursor());
    }

    public RunState before() {
        return run.trace().stateAt(Math.max(Trace.START, cursor() - 1));
    }

    public RunState after() {
        return run.trace().stateAt(cursor());
    }

    /** The cursor whose state the picture is nearer to: an event counts from when it is half played. */
    public int nearestCursor() {
        return (int) Math.round(position);
    }

    /** The state that words and numbers give, so that they turn with the picture in either direction. */
    public RunState nearest() {
        return run.trace().stateAt(nearestCursor());
    }

    public double timeNanos() {
        long from = run.trace().timeAt(cursor() - 1);
        return from + (run.trace().timeAt(cursor()) - from) * progress();
    }

    /** The colour of the block that now has a name, and of the task that has it. */
    public Colour colourOf(String name) {
        return colourOf(name, cursor());
    }

    /** The same at any event. */
    public Colour colourOf(String name, int event) {
        return BlockColours.of(run, name, event, palette);
    }

    /** What selecting a block selects. */
    public Target.OfBlock targetOf(Block block) {
        return new Target.OfBlock(block, run.scenario().roleOf(block.name()));
    }

    /** Whether the current event is about some work. A stall is about the idle lane, and not about what it waits for. */
    public boolean isAbout(Subject subject) {
        Event event = event().orElse(null);
        return (event instanceof TaskEvent work
                        && !(work instanceof TaskEvent.Stall)
                        && work.subject().equals(subject))
                || (event instanceof GraphEvent change && change.task().equals(subject));
    }

    /** The task of a graph that the current event is about, if any. */
    public Optional<TaskRef> task() {
        Event event = event().orElse(null);
        if (event instanceof GraphEvent change) {
            return Optional.of(change.task());
        }
        return event instanceof TaskEvent work && work.subject() instanceof TaskRef task && isAbout(task)
                ? Optional.of(task)
                : Optional.empty();
    }

    public Optional<Event> eventAt(int index) {
        return index <= Trace.START
                ? Optional.empty()
                : Optional.of(run.trace().get(index).event());
    }

    /** What a block is called where its name does not fit: its role in a pipeline, or else a part of the name. */
    public String briefName(String block, Rect box) {
        return run.scenario().roleOf(block).map(BlockRole::word).orElseGet(() -> Sketch.briefName(block, box));
    }
}
