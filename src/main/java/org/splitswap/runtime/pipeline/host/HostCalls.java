package org.splitswap.runtime.pipeline.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.TaskExecutor;
import org.splitswap.runtime.lang.LibraryCall;
import org.splitswap.runtime.lang.Machine;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.loop.HostCall;
import org.splitswap.runtime.pipeline.loop.StepBudget;

/** What each of a loop's calls does. */
final class HostCalls {
    /** A driver takes only so many commands, and then blocks the host.  */
    private static final int MOST_IN_FLIGHT = 256;

    /** A loop that hears "not done" so often with nothing happening in between is polling, and time must pass. */
    private static final int MOST_POLLS = 100;

    private final LoopRun run;
    private final Machine machine;
    private final TaskExecutor executor;
    private final LoopValues values;
    private final LoopBuffers buffers;
    private final Issuer issuer;
    private final Ticks ticks;
    private final CallRecorder recorder;
    private int newestFrame = -1;
    private int polls;

    HostCalls(LoopRun run, Machine machine, TaskExecutor executor, LoopBuffers buffers, Issuer issuer, Ticks ticks) {
        this.run = run;
        this.machine = machine;
        this.executor = executor;
        this.buffers = buffers;
        this.issuer = issuer;
        this.ticks = ticks;
        values = new LoopValues(run.settings().frames(), run.endless());
        recorder = new CallRecorder(machine, values);
        machine.allow(StepBudget.STEPS_A_FRAME);
    }

    List<String> queueNames() {
        return values.queueNames();
    }

    /** Whether a call belongs to the frames, and not to setting up for them. The clock runs from the first that does. */
    boolean beginsTheFrames(LibraryCall call) {
        return switch (HostCall.of(call)) {
            case UPLOAD, COMPUTE, READBACK, RENDER, PRESENT, NEXT_TICK -> true;
            case NEW_INPUT, NEW_OUTPUT, DRIVER_INPUT, DRIVER_OUTPUT ->
                run.plan().needs().perFrame();
            default -> false;
        };
    }

    /** Whether the driver takes another command. */
    boolean hasRoom() {
        return issuer.inFlight() < MOST_IN_FLIGHT;
    }

    /** Where the loop stands at a call that blocks it. */
    Call note(LibraryCall call, Optional<Issued> on) {
        return recorder.note(call.line(), List.of(), on.stream().toList());
    }

    Answer perform(LibraryCall call) {
        HostCall what = HostCall.of(call);
        return switch (what) {
            case NEW_QUEUE -> newQueue(call);
            case NEW_INPUT, NEW_OUTPUT, NEW_STAGING, SHARED_OUTPUT, DRIVER_INPUT, DRIVER_OUTPUT -> take(what, call);
            case RELEASE -> release(call);
            case PART -> new Answer.Value(values.part(call));
            case UPLOAD -> command(what, call, List.of(LoopBuffer.Kind.INPUT));
            case COMPUTE -> command(what, call, List.of(LoopBuffer.Kind.INPUT, LoopBuffer.Kind.OUTPUT));
            case READBACK -> command(what, call, List.of(LoopBuffer.Kind.OUTPUT, LoopBuffer.Kind.STAGING));
            case RENDER, PRESENT -> command(what, call, List.of(LoopBuffer.Kind.STAGING));
            case WAIT -> await(HostEvent.Reason.EVENT, values.event(call.argument(0)));
            case FINISH -> await(HostEvent.Reason.QUEUE, values.queue(call, 0).last);
            case DONE -> done(values.event(call.argument(0)));
            case WAIT_ANY -> waitAny(call);
            case NEXT_TICK -> nextTick();
            case SKIP -> skip(call);
            case REQUEST_MAP -> requestMap(call);
            case OUT_OF_SETS -> outOfSets(call);
            case PICK -> pick(call);
        };
    }

    private Answer newQueue(LibraryCall call) {
        int handle = values.newQueue(issuer.order.newChain(), call);
        run.equipment().queue(handle - 1);
        return new Answer.Value(handle);
    }

    private Answer take(HostCall what, LibraryCall call) {
        machine.charge(StepBudget.COMMAND);
        List<LoopBuffer> taken = new ArrayList<>();
        Runnable taking = () -> buffers.take(what, call).ifPresentOrElse(taken::add, buffers::ranOut);
        if (what == HostCall.NEW_INPUT || what == HostCall.NEW_OUTPUT || what == HostCall.SHARED_OUTPUT) {
            run.log().from(note(call, Optional.empty()), taking);
        } else {
            taking.run(); // it has no events
        }
        return taken.isEmpty() ? new Answer.Stop() : new Answer.Value(values.handleOf(taken.get(0), Part.WHOLE));
    }

    private Answer release(LibraryCall call) {
        LoopBuffer buffer = LoopValues.whole(values.buffer(call, 0), call);
        if (buffer.releasedAtLine.isPresent()) {
            throw call.fault(
                    "%s was released already, at line %s".formatted(buffer.name, buffer.releasedAtLine.getAsInt()));
        }
        List<Issued> after = values.waitList(call);
        Call noted = recorder.note(call.line(), List.of(buffer.name), after);
        run.log().from(noted, () -> issuer.release(buffer, after, call.line()));
        buffers.release(buffer, after, noted);
        return Answer.VOID;
    }

    private Answer command(HostCall what, LibraryCall call, List<LoopBuffer.Kind> kinds) {
        boolean onHost = what == HostCall.RENDER || what == HostCall.PRESENT;
        Optional<LoopQueue> queue = onHost ? Optional.empty() : Optional.of(values.queue(call, 0));
        int frame = frame(call, onHost ? 0 : 1);
        List<LoopBuffer.View> views = new ArrayList<>();
        kinds.forEach(kind -> views.add(values.buffer(call, (onHost ? 1 : 2) + views.size(), kind)));
        requireRunnable(what, call, views);
        if (!issuer.frames.isWanted(frame)) {
            return new Answer.Stop();
        }
        if (!hasRoom()) {
            return new Answer.Blocked(HostEvent.Reason.DRIVER_FULL, Optional.empty());
        }
        machine.charge(StepBudget.COMMAND);
        polls = 0;
        if (queue.isPresent() && queue.get().last.isEmpty()) {
            queue.get().name = machine.holderOf(HostCall.QUEUE, call.argument(0));
        }
        List<Issued> waitList = values.waitList(call);
        Call noted = recorder.note(
                call.line(), views.stream().map(view -> view.buffer().name).toList(), waitList);
        List<Issued> issued = new ArrayList<>();
        run.log()
                .from(
                        noted,
                        () -> issued.add(issuer.issue(new Issuer.Request(what, queue, frame, views, waitList, noted))));
        return new Answer.Value(values.handleOf(issued.get(0), call));
    }

    private void requireRunnable(HostCall what, LibraryCall call, List<LoopBuffer.View> views) {
        LoopBuffer.View first = views.get(0);
        LoopBuffer.View last = views.get(views.size() - 1);
        if (what == HostCall.RENDER || what == HostCall.PRESENT) {
            LoopValues.whole(first, call);
        }
        if (what == HostCall.PRESENT && run.settings().display().isEmpty()) {
            throw call.fault(
                    "present needs a display, and the scenario has none; give its pipeline 'display: {refresh: 60Hz, mode: fifo}'");
        }
        if (!first.part().equals(last.part())) {
            throw call.fault("%s needs the same part of both buffers, but has %s and %s"
                    .formatted(what.word(), first.name(), last.name()));
        }
        if (what != HostCall.UPLOAD
                && !first.part().isWhole()
                && !run.settings().readback()) {
            throw call.fault(
                    "with 'readback: false' the kernel draws one picture of the whole frame, so %s cannot take a part"
                            .formatted(what.word()));
        }
    }

    private Answer await(HostEvent.Reason reason, Optional<Issued> event) {
        return seenOver(event) ? Answer.VOID : new Answer.Blocked(reason, event);
    }

    private Answer done(Optional<Issued> event) {
        boolean over = seenOver(event);
        if (!over && ++polls > MOST_POLLS) {
            polls = 0;
            return new Answer.Blocked(HostEvent.Reason.POLLING, event);
        }
        return Answer.Value.of(over);
    }

    private Answer waitAny(LibraryCall call) {
        int count = call.argument(1);
        if (count < 1) {
            throw call.fault("wait_any needs at least one event, and n is " + count);
        }
        int[] events = call.array(0, count);
        machine.charge(count);
        for (int index = 0; index < count; index++) {
            if (seenOver(values.event(events[index]))) {
                return new Answer.Value(index);
            }
        }
        return new Answer.Blocked(HostEvent.Reason.ANY_EVENT, Optional.empty());
    }

    private Answer nextTick() {
        if (!ticks.take(issuer.hasBegunAFrame(), run.log().now().timeNanos())) {
            return new Answer.Blocked(HostEvent.Reason.TICK, Optional.empty());
        }
        machine.charge(StepBudget.TICK);
        polls = 0;
        return Answer.VOID;
    }

    private Answer skip(LibraryCall call) {
        int frame = frame(call, 0);
        Issued busy = values.event(call.argument(1))
                .orElseThrow(() -> call.fault("skip needs the event that is in the frame's way, and this one is 0"));
        leaveOut(new FrameEvent.Skip(frame, busy.set(), busy.frame()), call, busy);
        return Answer.VOID;
    }

    private Answer requestMap(LibraryCall call) {
        int frame = frame(call, 0);
        Optional<Issued> holder = LoopValues.whole(values.buffer(call, 1, LoopBuffer.Kind.STAGING), call).holder;
        boolean free = seenOver(holder);
        if (!free) {
            leaveOut(
                    new FrameEvent.AlreadyMapped(
                            frame,
                            holder.orElseThrow().set(),
                            holder.orElseThrow().frame()),
                    call,
                    holder.orElseThrow());
        }
        return Answer.Value.of(free);
    }

    private Answer outOfSets(LibraryCall call) {
        int frame = frame(call, 0);
        Optional<LoopBuffer> inTheWay = buffers.stagingInTheWay();
        inTheWay.flatMap(staging -> staging.holder)
                .ifPresent(holder -> leaveOut(new FrameEvent.Skip(frame, holder.set(), holder.frame()), call, holder));
        return Answer.Value.of(inTheWay.isPresent());
    }

    private void leaveOut(FrameEvent.Incident incident, LibraryCall call, Issued busy) {
        machine.charge(StepBudget.COMMAND);
        run.log().from(note(call, Optional.of(busy)), () -> run.log().record(incident));
    }

    private Answer pick(LibraryCall call) {
        int frame = frame(call, 0);
        int panFrame = call.argument(1);
        Issued render = values.event(call.argument(2)).orElse(null);
        if (render == null || !render.is(Stage.RENDER) || render.frame() != frame) {
            throw call.fault("pick needs the event of frame %s's render".formatted(frame));
        }
        if (panFrame < frame) {
            throw call.fault("pick tests a click with the pan of its own frame or a later one, and %s is before %s"
                    .formatted(panFrame, frame));
        }
        machine.charge(StepBudget.COMMAND);
        run.clicks()
                .apply(frame, panFrame)
                .ifPresent(click -> run.log().from(note(call, Optional.of(render)), () -> {
                    Event wrong = new FrameEvent.StalePick(
                            frame, render.set(), panFrame, click.x(), click.y(), click.right(), click.picked());
                    if (render.isOver()) {
                        run.log().record(wrong);
                    } else {
                        executor.alsoAtStart(render.ticket(), wrong);
                    }
                }));
        return Answer.VOID;
    }

    /** Whatever the host finds to be over is before all that it issues afterwards. */
    private boolean seenOver(Optional<Issued> event) {
        if (event.isPresent() && event.get().isOver()) {
            issuer.order.hostSaw(event.get().place());
        }
        return event.isEmpty() || event.get().isOver();
    }

    private int frame(LibraryCall call, int argument) {
        int frame = values.frame(call, argument);
        if (frame > newestFrame) {
            newestFrame = frame;
            machine.allow(StepBudget.STEPS_A_FRAME);
        }
        return frame;
    }
}
