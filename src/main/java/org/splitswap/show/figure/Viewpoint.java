package org.splitswap.show.figure;

import java.util.Optional;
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
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/**
 * What every figure is drawn from.
 *
 * @param position a cursor that may lie between events: 4.25 is a quarter of the way through event 5. Animation in
 *     either direction is nothing but moving it.
 */
public record Viewpoint(Run run, double position, Target selection, Palette palette, boolean hidesFuture, Marks marks) {
    public Viewpoint(Run run, double position, Target selection, Palette palette) {
        this(run, position, selection, palette, false, Marks.NONE);
    }

    public Viewpoint at(double newPosition) {
        return new Viewpoint(run, newPosition, selection, palette, hidesFuture, marks);
    }

    /** As it is exported: in a palette of its own, and with nothing selected. */
    public Viewpoint in(Palette newPalette) {
        return new Viewpoint(run, position, Target.none(), newPalette, hidesFuture, marks);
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

    public Narrator narrator() {
        return new Narrator(run, hidesFuture);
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

    public double timeNanos() {
        long from = run.trace().timeAt(cursor() - 1);
        return from + (run.trace().timeAt(cursor()) - from) * progress();
    }

    /** The colour of a block, and of the task that has its name. */
    public Colour colourOf(String name) {
        BlockRole role = run.scenario().roleOf(name).orElse(null);
        if (role instanceof SetBlock block) {
            return palette.series(block.set());
        }
        if (role == BlockRole.Shared.OUT) {
            return palette.series(6);
        }
        if (role == BlockRole.Shared.INDEX) {
            return palette.background().towards(palette.text(), 0.62);
        }
        // A lettered block keeps its colour through edits. Other names take the colours in turn.
        return palette.series(
                name.length() == 1 ? name.charAt(0) - 'A' : run.nameOrder().getOrDefault(name, 0));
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

    public Optional<Event> eventAt(int index) {
        return index <= Trace.START
                ? Optional.empty()
                : Optional.of(run.trace().get(index).event());
    }
}
