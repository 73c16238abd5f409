package org.splitswap.runtime.pipeline.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.Task;
import org.splitswap.runtime.exec.Task.Dependency;
import org.splitswap.runtime.exec.TaskExecutor;
import org.splitswap.runtime.exec.Ticket;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * The frame loop. Frames take the sets in turn, and one is issued when its set has been drawn.
 *
 * <pre>
 *   upload ──► compute ──► readback ──► render      the first three arrows are wait lists
 *     ▲                                   │
 *     └──── the set is free again ────────┘
 * </pre>
 *
 * <p>So with k sets at most k frames are in flight, and nothing writes a set that is being drawn. Frames arrive on average
 * every max(longest stage, sum of the stages / k). With a tick, a frame must also have been asked for.
 */
final class FrameRing implements TaskExecutor.Driver {
    /**
     * What the loop works with.
     *
     * @param atSwap anything else that happens when a frame comes to the front
     * @param results takes each frame's result at the end of its render
     */
    record Parts(
            Device device,
            FrameCommands work,
            SetBuffers buffers,
            Function<FrameCommands.Frame, Optional<Event>> atSwap,
            Consumer<FrameCommands.Frame> results) {}

    private final Parts parts;
    private final RingSettings settings;
    private final OptionalLong tickNanos;
    private final DecisionLog log;
    private final FrameSource source;
    private final TaskExecutor executor;
    private final int sets;
    private final Map<Integer, FrameCommands.Frame> inFlight = new HashMap<>();
    private final Map<Stage, Long> shortest = new EnumMap<>(Stage.class);
    private final long startNanos;
    private int asked;
    private int nextFrame;
    private int nextSet;
    private long releaseNanos;
    private boolean poolIsFull;

    FrameRing(
            Parts parts, RingSettings settings, int sets, OptionalLong tickNanos, DecisionLog log, FrameSource source) {
        this.parts = parts;
        this.settings = settings;
        this.sets = sets;
        this.tickNanos = tickNanos;
        this.log = log;
        this.source = source;
        executor = new TaskExecutor(parts.device(), log);
        startNanos = log.now().timeNanos();
        asked = tickNanos.isPresent() ? 0 : Integer.MAX_VALUE;
    }

    /** Returns when the last frame has been drawn, with the shortest time that each stage took. */
    StageTimes run() {
        issueWhatMay(List.of());
        executor.run(this);
        return StageTimes.of(stage -> shortest.getOrDefault(stage, 0L));
    }

    @Override
    public OptionalLong nextTickNanos() {
        return tickNanos.isPresent() && !poolIsFull && source.wants(asked)
                ? OptionalLong.of(startNanos + asked * tickNanos.getAsLong())
                : OptionalLong.empty();
    }

    @Override
    public void tick() {
        log.record(new FrameEvent.Tick(asked++, nextSet));
        issueWhatMay(List.of());
        if (nextFrame < asked && settings.dropsFrames() && !poolIsFull && !inFlight.isEmpty()) {
            FrameCommands.Frame holder =
                    inFlight.getOrDefault(nextSet, inFlight.values().iterator().next());
            log.record(
                    settings.fault() == Fault.DOUBLE_MAP
                            ? new FrameEvent.AlreadyMapped(nextFrame++, holder.set, holder.number)
                            : new FrameEvent.Skip(nextFrame++, holder.set, holder.number));
        }
    }

    @Override
    public void ended(Ticket ticket) {
        FrameStage work = (FrameStage) ticket.subject();
        shortest.merge(work.stage(), ticket.nanos(), Math::min);
        if (work.stage() == Stage.RENDER) {
            parts.results().accept(requireNonNull(inFlight.remove(work.set())));
            long before = parts.device().nowNanos();
            parts.buffers().giveBack(work.set());
            releaseNanos = parts.device().nowNanos() - before;
            issueWhatMay(List.of(new Dependency(
                    ticket,
                    settings.fault() == Fault.WAIT_ON_BACK && sets > 1
                            ? Wait.Cause.WRONG_SET
                            : Wait.Cause.BUFFER_SET)));
            source.drawn(work.frame(), log.now().timeNanos());
        }
    }

    private void issueWhatMay(List<Dependency> cause) {
        // The faulty loop waits for the frame that it has just submitted, so it never has two in flight.
        while (nextFrame < asked
                && !poolIsFull
                && source.wants(nextFrame)
                && (settings.fault() == Fault.WAIT_ON_BACK ? inFlight.isEmpty() : !inFlight.containsKey(nextSet))) {
            long before = parts.device().nowNanos();
            poolIsFull = !parts.buffers().take(nextSet);
            if (!poolIsFull) {
                if (parts.buffers().arePerFrame()) {
                    long nanos = parts.device().nowNanos() - before + releaseNanos;
                    log.record(new FrameEvent.NewBuffers(
                            nextFrame,
                            nextSet,
                            parts.device().info().isMeasured()
                                    ? nanos
                                    : parts.work().modelAllocationNanos()));
                }
                issue(new FrameCommands.Frame(nextFrame, nextSet, source.panOf(nextFrame)), cause);
                nextFrame++;
                nextSet = (nextSet + 1) % sets;
            }
        }
    }

    private void issue(FrameCommands.Frame frame, List<Dependency> cause) {
        inFlight.put(frame.set, frame);
        List<Event> toFront =
                new ArrayList<>(sets == 1 ? List.of() : List.of(new FrameEvent.Swap(frame.number, frame.set)));
        toFront.add(new FrameEvent.MapStaging(frame.number, frame.set));
        parts.atSwap().apply(frame).ifPresent(toFront::add);

        List<Dependency> uploaded =
                add(Stage.UPLOAD, frame, cause, List.of(new FrameEvent.TakeSet(frame.number, frame.set)), List.of());
        List<Dependency> computed = add(Stage.COMPUTE, frame, uploaded, List.of(), List.of());
        List<Dependency> readBack = add(Stage.READBACK, frame, computed, List.of(), List.of());
        add(Stage.RENDER, frame, readBack, toFront, List.of(new FrameEvent.UnmapStaging(frame.number, frame.set)));
    }

    private List<Dependency> add(
            Stage stage, FrameCommands.Frame frame, List<Dependency> after, List<Event> atStart, List<Event> atEnd) {
        Ticket ticket = executor.add(new Task(
                new FrameStage(stage, frame.number, frame.set),
                parts.work().lane(stage),
                after,
                () -> parts.work().job(stage, frame, parts.buffers()),
                atStart,
                atEnd));
        return List.of(new Dependency(ticket, Wait.Cause.DEPENDENCY));
    }
}
