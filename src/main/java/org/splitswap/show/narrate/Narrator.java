package org.splitswap.show.narrate;

import java.util.Optional;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.narrate.launch.WarpSentences;
import org.splitswap.show.narrate.loop.DisplaySentences;
import org.splitswap.show.narrate.loop.HazardSentences;
import org.splitswap.show.narrate.loop.HostSentences;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.MoveSentences;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.Step;

/** Says what happened at an event and why, with its numbers. */
public final class Narrator {
    private final Run run;

    private final boolean hidesFuture;

    public Narrator(Run run) {
        this(run, false);
    }

    public Narrator(Run run, boolean hidesFuture) {
        this.run = run;
        this.hidesFuture = hidesFuture;
    }

    public String sentenceAt(int cursor) {
        if (cursor == Trace.START && run.launch().isPresent()) {
            return warps(run.trace().stateAt(cursor)).opening();
        }
        return cursor == Trace.START
                ? AllocatorWords.of(run.trace().stateAt(Trace.START).pool()).opening()
                : sentence(new Trace.Replayed<>(
                        run.trace().get(cursor), run.trace().stateAt(cursor)));
    }

    /** Why a lane stands idle during one of the timeline's stalls. Not every stall has an event of its own. */
    public String stallSentence(Span<TaskEvent.Stall> stall) {
        return stall.what().subject() instanceof TaskRef
                ? new IdleSentences(run, hidesFuture).of(stall.what())
                : sentenceAt(stall.startEvent());
    }

    /** Why a stage of a frame starts at this event, without what other frames are doing meanwhile. */
    public String causeOfStart(int cursor) {
        Entry entry = run.trace().get(cursor);
        TaskEvent.Start start = (TaskEvent.Start) entry.event();
        RunState after = run.trace().stateAt(cursor);
        return isPlainRing()
                ? frames(entry, after).causeOf(start)
                : loop(entry, after).command().started(start.waited());
    }

    public String sentence(Trace.Replayed<RunState> replayed) {
        Entry entry = replayed.entry();
        RunState after = replayed.after();
        Event event = entry.event();
        if (event instanceof WarpEvent change) {
            return warps(after).of(change);
        }
        if (event instanceof PoolEvent change) {
            return poolSentence(change, after.pool(), entry.step());
        }
        if (event instanceof GraphEvent change) {
            return tasks(entry.timeNanos(), after).of(change);
        }
        if (event instanceof TaskEvent work && work.subject() instanceof TaskRef task) {
            return tasks(entry.timeNanos(), after).of(work, task);
        }
        if (event instanceof TaskEvent work && work.subject() instanceof BlockCopy block) {
            return MoveSentences.copy(
                    work, block.copy(), Notation.of(after.pool().layout()));
        }
        if (event instanceof FrameEvent.Incident incident) {
            return IncidentSentences.of(incident, Call.of(entry), run, after.ring());
        }
        if (event instanceof HostEvent host) {
            return new HostSentences(run, Call.of(entry)).of(host);
        }
        if (event instanceof DisplayEvent display) {
            return DisplaySentences.of(run).of(display);
        }
        if (event instanceof Hazard hazard) {
            return new HazardSentences(run, hazard).text();
        }
        return isPlainRing()
                ? frames(entry, after).of(event)
                : loop(entry, after).text();
    }

    /** One or two sentences for all that happens in a step. They tell nothing that comes after it. */
    public String stepSummary(int step) {
        if (step == 0) {
            return sentenceAt(Trace.START);
        }
        Step events = Step.of(run, step);
        if (run.launch().isPresent()) {
            return warps(events.after()).caption(events.all(WarpEvent.class).toList());
        }
        if (FrameCaption.suits(events)) {
            return new FrameCaption(run, events).text();
        }
        boolean ofTasks = step > run.scenario().steps().size() && run.tasks().isPresent();
        return !ofTasks && events.events().get(0) instanceof PoolEvent first
                ? poolCaption(first, events)
                : new TaskCaption(run, events).text();
    }

    private String poolSentence(PoolEvent event, PoolView pool, int step) {
        return event instanceof PoolEvent.OutOfMemory failure
                ? OutOfMemorySentences.of(failure, pool, run, step)
                : CommonSentences.noChange(event, pool.layout())
                        .orElseGet(() -> AllocatorWords.of(pool).sentence(event, run, step));
    }

    private String poolCaption(PoolEvent first, Step step) {
        PoolView pool = step.after().pool();
        Optional<PoolEvent.OutOfMemory> failure = step.first(PoolEvent.OutOfMemory.class);
        return failure.isPresent() && step.first(PoolEvent.Allocate.class).isEmpty()
                ? poolSentence(failure.get(), pool, step.number())
                : CommonSentences.noChange(first, pool.layout())
                        .orElseGet(() -> AllocatorWords.of(pool).caption(run, step));
    }

    /** A few words for the cause that a step's events share. */
    public String heading(int step) {
        if (run.launch().isPresent()) {
            return step == 0
                    ? "the work-group at the start"
                    : WarpSentences.heading((WarpEvent)
                            run.trace().get(run.trace().endOfStep(step - 1) + 1).event());
        }
        if (step == 0) {
            return run.trace().stateAt(Trace.START).pool().allocatedBytes() == 0
                            && run.layout().conventions().holes().isEmpty()
                    ? "the empty pool"
                    : "the pool at the start";
        }
        if (step <= run.scenario().steps().size()) {
            return run.scenario()
                    .steps()
                    .get(step - 1)
                    .text(run.layout().conventions().page());
        }
        Event first = run.trace().get(run.trace().endOfStep(step - 1) + 1).event();
        if (first instanceof PoolEvent.RoundUp request && !issuesCommands(step)) {
            return "alloc " + request.name() + " " + Sizes.format(request.requested());
        }
        if (first instanceof FrameEvent.Tick tick) {
            return (run.scenario().program().isPresent() ? "tick " : "the tick for frame ") + tick.frame();
        }
        if (first instanceof PoolEvent.Free free) {
            return "free " + free.block().name();
        }
        if (first instanceof TaskEvent.Finish finish) {
            return finish.subject().name() + " ends";
        }
        if (first instanceof DisplayEvent || first instanceof FrameEvent.Swap) {
            return "the display refreshes";
        }
        if (first instanceof HostEvent.Deadlocks) {
            return "deadlock";
        }
        boolean underWay = run.ring().isPresent()
                && !isPlainRing()
                && run.trace().timeAt(run.trace().endOfStep(step - 1)) > 0;
        return first instanceof HostEvent.Returns
                ? "the host loop returns"
                : underWay ? "the host goes on" : "the work begins";
    }

    /** A program may take buffers and issue commands in one step. */
    private boolean issuesCommands(int step) {
        return run.scenario().program().isPresent()
                && Step.of(run, step).first(TaskEvent.Submit.class).isPresent();
    }

    private boolean isPlainRing() {
        return run.ring().orElseThrow().isPlainRing();
    }

    private WarpSentences warps(RunState after) {
        return new WarpSentences(run.launch().orElseThrow(), after.group().orElseThrow());
    }

    private LoopSentences loop(Entry entry, RunState after) {
        return new LoopSentences(run, entry, after.ring(), hidesFuture);
    }

    private TaskSentences tasks(long timeNanos, RunState after) {
        return new TaskSentences(run, timeNanos, after, hidesFuture);
    }

    private FrameSentences frames(Entry entry, RunState after) {
        return new FrameSentences(run, entry.timeNanos(), after.ring(), hidesFuture);
    }
}
