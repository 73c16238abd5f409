package org.splitswap.runtime.pipeline.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.exec.Task;
import org.splitswap.runtime.exec.TaskExecutor;
import org.splitswap.runtime.exec.Ticket;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.loop.HostCall;
import org.splitswap.runtime.pipeline.loop.LoopNeeds;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.order.HazardChecker;
import org.splitswap.runtime.pipeline.order.Order;

/** Turns a loop's {@code upload}, {@code compute}, {@code readback}, {@code render} and {@code present} into work, and judges each. */
final class Issuer {
    /**
     * A call that issues a command, with its arguments.
     *
     * @param buffers the last is the one that the command writes or, for a render or a present, reads
     */
    record Request(
            HostCall what,
            Optional<LoopQueue> queue,
            int frame,
            List<LoopBuffer.View> buffers,
            List<Issued> waitList,
            Call call) {
        LoopBuffer.View first() {
            return buffers.get(0);
        }

        LoopBuffer.View last() {
            return buffers.get(buffers.size() - 1);
        }
    }

    /** A command that is not over: the buffers that it keeps in being, and what the host does at its end. */
    private record InFlight(Issued command, List<LoopBuffer> uses, Runnable atEnd) {}

    final Order order = new Order();

    final Waits waits;
    final OpenFrames frames;

    private final List<Hazard> found = new ArrayList<>();
    private final HazardChecker hazards = new HazardChecker(found::add);
    private final LoopRun run;
    private final TaskExecutor executor;
    private final LoopBuffers buffers;
    private final Optional<Screen> screen;
    private final IntConsumer drawn;
    private final StageTimes modelTimes;
    private final Order.Chain renders = order.newChain();

    /** The screen lets go of frames in any order, but of those in one staging in turn. */
    private final Map<Integer, Order.Chain> presents = new HashMap<>();

    private final Map<Ticket, InFlight> inFlight = new LinkedHashMap<>();
    private int lastSet = LoopBuffer.NO_SET;

    /** {@code drawn} hears of each frame when its picture is complete. */
    Issuer(LoopRun run, TaskExecutor executor, LoopBuffers buffers, Optional<Screen> screen, IntConsumer drawn) {
        this.run = run;
        this.executor = executor;
        this.buffers = buffers;
        this.screen = screen;
        this.drawn = drawn;

        waits = new Waits(run.settings().copyEngines() == 1);
        frames = new OpenFrames(run.source());
        modelTimes = run.plan().modelTimes();
    }

    int inFlight() {
        return inFlight.size();
    }

    /** The oldest command that is neither over nor a frame with the display. */
    Optional<Issued> oldestTask() {
        return inFlight.values().stream()
                .map(InFlight::command)
                .filter(command -> command.subject() instanceof FrameStage)
                .findFirst();
    }

    /** The set after that of the last frame to be computed. */
    int nextSet() {
        return (lastSet + 1) % buffers.sets();
    }

    /** Whether any frame has got beyond its upload. */
    boolean hasBegunAFrame() {
        return lastSet != LoopBuffer.NO_SET;
    }

    Issued issue(Request request) {
        OpenFrames.Frame frame = frames.get(request.frame());
        frame.lastSet = setOf(request, frame);
        lastSet = request.what() == HostCall.UPLOAD ? lastSet : frame.lastSet;
        Issued command =
                switch (request.what()) {
                    case UPLOAD -> upload(request, frame);
                    case COMPUTE -> compute(request, frame);
                    case READBACK -> readback(request, frame);
                    case RENDER -> render(request, frame);
                    default -> present(request, frame);
                };
        executor.submitReady(); // only now, because the model lets a command's writes progress once it is known to race
        logHazards();
        return command;
    }

    /** Judges a release, which is safe after these events. */
    void release(LoopBuffer buffer, List<Issued> after, int line) {
        hazards.release(line, order.after(places(after)), buffer.history);
        logHazards();
    }

    Issued ended(Ticket ticket) {
        InFlight over = requireNonNull(inFlight.remove(ticket));
        over.uses().forEach(buffer -> buffer.users--);
        over.atEnd().run();
        return over.command();
    }

    private Issued upload(Request request, OpenFrames.Frame frame) {
        Issued command =
                task(request, frame, Stage.UPLOAD, () -> run.commands().upload(request.first()), List.of(), () -> {});
        hazards.upload(step(command), request.first().part(), request.first().buffer().history);
        return command;
    }

    private Issued compute(Request request, OpenFrames.Frame frame) {
        LoopBuffer.View input = request.first();
        LoopBuffer.View output = request.last();
        LoopBuffer.Counted counted =
                new LoopBuffer.Counted(input.part(), buffers.outputIsShared() ? input.buffer() : output.buffer());
        output.buffer().recount(input.part(), List.of(counted));
        Issued command = task(
                request,
                frame,
                Stage.COMPUTE,
                () -> run.commands().compute(input, output, counted, frame.pan),
                List.of(),
                () -> {});
        hazards.compute(step(command), input.part(), input.buffer().history, output.buffer().history);
        return command;
    }

    private Issued readback(Request request, OpenFrames.Frame frame) {
        LoopBuffer.View output = request.first();
        LoopBuffer staging = request.last().buffer();
        // Labels may be read back in other parts than they were made in. Their counts come with the first of them.
        List<LoopBuffer.Counted> counted = output.buffer().counted.stream()
                .filter(one -> one.part().startsIn(output.part()))
                .toList();
        staging.recount(output.part(), counted);
        Issued command = task(
                request,
                frame,
                Stage.READBACK,
                () -> run.commands().readback(output, staging, counted),
                counted.stream().map(LoopBuffer.Counted::with).toList(),
                () -> {});
        hazards.readback(step(command), output.part(), output.buffer().history, staging.history);
        return command;
    }

    private Issued render(Request request, OpenFrames.Frame frame) {
        LoopBuffer staging = request.first().buffer();
        Supplier<FrameResult> picture = run.commands().render(frame.number, frame.pan, staging);
        AtomicReference<FrameResult> result = new AtomicReference<>();
        AtomicBoolean ownLabels = new AtomicBoolean();
        int set = frame.lastSet;
        Issued command = task(
                request,
                frame,
                Stage.RENDER,
                () -> List.of(new Command.OnHost(() -> result.set(picture.get()))),
                List.of(),
                () -> keep(requireNonNull(result.get()), set, ownLabels.get(), request.call()));
        ownLabels.set(hazards.draw(step(command), staging.history));
        frame.render = Optional.of(command);
        staging.holder = frame.render;
        return command;
    }

    /** It waits for its frame's render, whether or not the loop says so. A frame that has none is shown as it came back. */
    private Issued present(Request request, OpenFrames.Frame frame) {
        LoopBuffer staging = request.first().buffer();
        int set = frame.lastSet;
        List<Issued> after = Stream.concat(request.waitList().stream(), frame.render.stream())
                .toList();
        Issued command = new Issued(
                executor.promise(
                        new Presented(frame.number, set), run.equipment().lane(Stage.RENDER, FrameStage.NO_QUEUE)),
                frame.number,
                set,
                order.issue(presents.computeIfAbsent(staging.set, absent -> order.newChain()), places(after)),
                request.call());
        track(command, request, List.of(), () -> {});
        staging.holder = Optional.of(command);
        Runnable onArrival = () -> {};
        if (frame.render.isPresent()) {
            hazards.show(step(command), staging.history);
        } else {
            boolean ownLabels = hazards.draw(step(command), staging.history);
            Supplier<FrameResult> picture = run.commands().render(frame.number, frame.pan, staging);
            onArrival = () -> keep(picture.get(), set, ownLabels, request.call());
        }
        screen.orElseThrow().present(new Screen.Frame(command, after, onArrival));
        return command;
    }

    private Issued task(
            Request request,
            OpenFrames.Frame frame,
            Stage stage,
            Supplier<List<Command>> commands,
            List<LoopBuffer> alsoUses,
            Runnable atEnd) {
        int set = frame.lastSet;
        Part part = request.last().part();
        FrameStage work = new FrameStage(
                stage,
                frame.number,
                set,
                part,
                request.queue().map(queue -> queue.number).orElse(FrameStage.NO_QUEUE));
        long modelNanos = part.of(modelTimes.nanos(stage)) + payForBuffers(work);

        List<Event> atStart = new ArrayList<>();
        if (!frame.sets.get(set) && (run.plan().draws() || stage == Stage.RENDER)) {
            frame.sets.set(set);
            atStart.add(new FrameEvent.TakeSet(frame.number, set));
        }
        boolean comesToFront = stage == Stage.RENDER && !run.plan().needs().presents();
        if (comesToFront && buffers.sets() > 1) {
            atStart.add(new FrameEvent.Swap(frame.number, set));
        }
        if (comesToFront) {
            atStart.add(new FrameEvent.MapStaging(frame.number, set));
        }

        Ticket ticket = executor.add(new Task(
                work,
                run.equipment().lane(stage, work.queue()),
                waits.of(work, request.waitList(), request.queue().flatMap(queue -> queue.last)),
                () -> run.commands().job(commands.get(), modelNanos, hazards.hasSeenARace()),
                atStart,
                comesToFront ? List.of(new FrameEvent.UnmapStaging(frame.number, set)) : List.of()));
        Issued command = new Issued(
                ticket,
                frame.number,
                set,
                order.issue(request.queue().map(queue -> queue.chain).orElse(renders), places(request.waitList())),
                request.call());
        request.queue().ifPresent(queue -> queue.last = Optional.of(command));
        waits.issued(command, stage);
        track(command, request, alsoUses, atEnd);
        return command;
    }

    /** Logs the buffers that were taken since the last command. The model charges for them in this one's time. */
    private long payForBuffers(FrameStage work) {
        Optional<LoopBuffers.Taken> taken = buffers.takenForFrame();
        if (taken.isEmpty()) {
            return 0;
        }
        long modelNanos = run.plan()
                .modelAllocationNanos(taken.get().fromPool(), taken.get().fromDriver());
        executor.readClock();
        run.log()
                .record(new FrameEvent.NewBuffers(
                        work.frame(),
                        work.set(),
                        run.device().info().isMeasured() ? taken.get().nanos() : modelNanos));
        return modelNanos;
    }

    /** That of the buffer which it fills or shows. Where all frames share that one, the frame stays in the set that it was in. */
    private int setOf(Request request, OpenFrames.Frame frame) {
        LoopBuffer buffer = request.last().buffer();
        LoopNeeds needs = run.plan().needs();
        int ofItsKind =
                switch (buffer.kind) {
                    case INPUT -> needs.inputs();
                    case OUTPUT -> needs.outputs();
                    case STAGING -> needs.stagings();
                };
        if (buffer.set != LoopBuffer.NO_SET
                && (ofItsKind > 1 || buffer.set > 0 || frame.lastSet == LoopBuffer.NO_SET)) {
            return buffer.set;
        }
        return frame.lastSet != LoopBuffer.NO_SET
                ? frame.lastSet
                : Math.max(0, request.first().buffer().set);
    }

    private void track(Issued command, Request request, List<LoopBuffer> alsoUses, Runnable atEnd) {
        List<LoopBuffer> uses = new ArrayList<>(alsoUses);
        request.buffers().forEach(view -> uses.add(view.buffer()));
        for (LoopBuffer buffer : uses) {
            buffer.users++;
            buffer.used = true;
        }
        inFlight.put(command.ticket(), new InFlight(command, uses, atEnd));
    }

    private void keep(FrameResult result, int set, boolean ownLabels, Call call) {
        run.log().from(call, () -> run.pictures().keep(result, set, ownLabels && hazards.hasSeenARace()));
        drawn.accept(result.frame());
    }

    private void logHazards() {
        found.forEach(run.log()::record);
        found.clear();
    }

    private static HazardChecker.Step step(Issued command) {
        return new HazardChecker.Step(
                command.subject(), command.frame(), command.call().line(), command.place());
    }

    private static List<Order.Place> places(List<Issued> commands) {
        return commands.stream().map(Issued::place).toList();
    }
}
