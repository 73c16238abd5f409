package org.splitswap.figure;

import java.util.Optional;
import org.splitswap.pipeline.SetBlock;
import org.splitswap.run.Run;
import org.splitswap.run.RunState;
import org.splitswap.sched.GraphEvent;
import org.splitswap.sched.Subject;
import org.splitswap.sched.TaskEvent;
import org.splitswap.trace.Event;
import org.splitswap.trace.Trace;

/**
 * What every figure is drawn from.
 *
 * @param position a cursor that may lie between events: 4.25 is a quarter of the way through event 5. Animation in
 *     either direction is nothing but moving it.
 */
public record Look(Run run, double position, Target selection, Palette palette) {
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
    Colour colourOf(String name) {
        if (name.equals(SetBlock.SHARED_OUT)) {
            return palette.series(6);
        }
        if (name.equals(SetBlock.INDEX)) {
            return palette.background().towards(palette.text(), 0.62);
        }
        // A lettered block keeps its colour through edits. Other names take the colours in turn.
        int own = name.length() == 1 ? name.charAt(0) - 'A' : run.nameOrder().getOrDefault(name, 0);
        return palette.series(SetBlock.named(name).map(SetBlock::set).orElse(own));
    }

    /** Whether the current event is about some work. A stall is about the idle lane, and not about what it waits for. */
    boolean isAbout(Subject subject) {
        Event event = event().orElse(null);
        return (event instanceof TaskEvent work
                        && !(work instanceof TaskEvent.Stall)
                        && work.subject().equals(subject))
                || (event instanceof GraphEvent change && change.task().equals(subject));
    }

    Optional<Event> eventAt(int index) {
        return index <= Trace.START
                ? Optional.empty()
                : Optional.of(run.trace().get(index).event());
    }
}
