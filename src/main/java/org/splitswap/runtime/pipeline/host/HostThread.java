package org.splitswap.runtime.pipeline.host;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Limits;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.TaskExecutor;
import org.splitswap.runtime.exec.Ticket;
import org.splitswap.runtime.lang.LibraryCall;
import org.splitswap.runtime.lang.Machine;
import org.splitswap.runtime.lang.Program;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.loop.HostCall;
import org.splitswap.runtime.pipeline.loop.HostLoops;

/**
 * Runs a host loop on the executor. The loop is no thread of its own: it runs on the coordinator until a call blocks it,
 * and that call is tried again whenever a command ends, the clock ticks or the screen refreshes.
 *
 * <pre>
 *   set-up ──► frames ──► the end
 *   blocks are taken, a step   the clock runs, until the loop     what is left is given
 *   each, and no time passes   has returned and its work is over  back, a step each
 * </pre>
 */
final class HostThread implements TaskExecutor.Driver {
    /** No lane of a ring stands idle for more frames than it has sets. One that does, as after the only upload, is done. */
    private static final int FRAMES_OF_A_STALL = Limits.SETS + 4;

    /** The host since it was blocked. {@code told} is false for the wait for the very first tick, which is over at once. */
    private record Block(Answer.Blocked why, Call call, long sinceNanos, boolean told) {}

    private final LoopRun run;
    private final DecisionLog log;
    private final Machine machine;
    private final TaskExecutor executor;
    private final LoopBuffers buffers;
    private final Optional<Screen> screen;
    private final Issuer issuer;
    private final Ticks ticks;
    private final HostCalls calls;
    private final Map<Stage, Long> shortest = new EnumMap<>(Stage.class);
    private final Deque<Long> drawnNanos = new ArrayDeque<>();
    private final Deque<Integer> newlyDrawn = new ArrayDeque<>();

    /** The call that has yet to be answered. */
    private @Nullable LibraryCall pending;

    private @Nullable Block block;
    private Optional<Issued> lastOver = Optional.empty();
    private boolean framesRun;
    private boolean started;
    private boolean returned;
    private boolean stopped;

    HostThread(LoopRun run, Program program) {
        this.run = run;
        log = run.log();
        machine = program.start(HostLoops.ENTRY);
        executor = new TaskExecutor(run.device(), log);
        buffers = new LoopBuffers(run.plan(), run.device(), run.memory(), log);
        screen = run.settings().display().map(display -> new Screen(display, log, buffers::sets, this::letGo));
        issuer = new Issuer(run, executor, buffers, screen, newlyDrawn::add);
        ticks = new Ticks(run.settings().intervalNanos());
        calls = new HostCalls(run, machine, executor, buffers, issuer, ticks);
    }

    /** Runs the loop up to its first frame. Returns false if its buffers did not fit, and the run ends at that event. */
    boolean setUp() {
        goOn();
        return !stopped;
    }

    /** Runs the rest, and all that it issues. */
    void runFrames() {
        if (pending == null) {
            return;
        }
        if (HostCall.of(pending) != HostCall.NEXT_TICK || !ticks.exist()) {
            log.newStep(); // a tick is a step of its own
        }
        framesRun = true;
        buffers.framesBegin();
        ticks.countFrom(log.now().timeNanos());
        executor.run(this);
        reportAnyDeadlock();
    }

    void giveBackAll() {
        buffers.giveBackAll();
    }

    List<String> queueNames() {
        return calls.queueNames();
    }

    /** The shortest time that each stage of a whole frame took. */
    StageTimes shortest() {
        return StageTimes.of(stage -> shortest.getOrDefault(stage, 0L));
    }

    @Override
    public void decide() {
        if (!started) {
            started = true;
            goOn();
            settle();
        }
    }

    @Override
    public void ended(Ticket ticket) {
        FrameStage work = (FrameStage) ticket.subject();
        shortest.merge(work.stage(), ticket.nanos() * work.part().count(), Math::min);
        lastOver = Optional.of(issuer.ended(ticket));
        settle();
    }

    @Override
    public OptionalLong nextTickNanos() {
        if (stopped || returned) {
            return OptionalLong.empty();
        }
        if (isBlockedBy(HostEvent.Reason.TICK)) {
            return ticks.next() >= run.settings().frames() || run.source().wants(ticks.next())
                    ? ticks.nextNanos()
                    : OptionalLong.empty();
        }
        boolean stuck =
                executor.isIdle() && screen.filter(Screen::hasFrameWaiting).isEmpty();
        return !stuck && run.source().wants(ticks.next()) ? ticks.nextNanos() : OptionalLong.empty();
    }

    @Override
    public void tick() {
        log.record(new FrameEvent.Tick(ticks.tick(), issuer.nextSet()));
        lastOver = Optional.empty();
        if (isBlockedBy(HostEvent.Reason.TICK)) {
            settle();
        }
    }

    @Override
    public OptionalLong nextDeadlineNanos() {
        return screen.isEmpty() ? OptionalLong.empty() : screen.get().nextRefreshNanos(!stopped && !returned);
    }

    @Override
    public void deadline() {
        lastOver = Optional.empty();
        screen.orElseThrow().refresh();
        if (lastOver.isPresent()) {
            settle();
        }
    }

    /** Follows up on whatever has just happened. What the host then does may let the screen go on, and that the host. */
    private void settle() {
        Optional<Issued> known;
        do {
            screen.ifPresent(Screen::takeDrawnFrames);
            buffers.giveBackReleased();
            known = lastOver;
            if (block != null) {
                goOn();
            }
        } while (!known.equals(lastOver));
        for (Integer frame = newlyDrawn.poll(); frame != null; frame = newlyDrawn.poll()) {
            drawnNanos.add(log.now().timeNanos());
            if (drawnNanos.size() > FRAMES_OF_A_STALL) {
                executor.forgetLanesIdleBefore(drawnNanos.remove());
            }
            run.source().drawn(frame, log.now().timeNanos());
        }
    }

    /** Runs the loop until it is blocked, comes to its first frame, or ends. */
    private void goOn() {
        while (!returned && !stopped) {
            LibraryCall call = pending != null ? pending : machine.run().orElse(null);
            pending = call;
            if (call == null) {
                resume();
                returned = true;
                if (framesRun) {
                    log.record(new HostEvent.Returns(issuer.inFlight()));
                }
            } else if ((!framesRun && calls.beginsTheFrames(call)) || !attempt(call)) {
                return;
            }
        }
    }

    /** Returns whether the call is done with. */
    private boolean attempt(LibraryCall call) {
        boolean polls = HostCall.of(call) == HostCall.DONE;
        if (isBlockedBy(HostEvent.Reason.POLLING)
                ? !polls
                : isBlockedBy(HostEvent.Reason.DRIVER_FULL) && calls.hasRoom()) {
            resume(); // before the call's own events
        }
        Answer answer = calls.perform(call);
        if (answer instanceof Answer.Blocked why) {
            if (block == null) {
                block(call, why);
            }
            return false;
        }
        if (!polls || !answer.equals(Answer.Value.of(false))) {
            resume(); // a loop that polls is as good as blocked until it hears something new
        }
        if (answer instanceof Answer.Value result) {
            pending = null;
            machine.answer(result.value());
        } else {
            stopped = true;
        }
        return true;
    }

    private void block(LibraryCall call, Answer.Blocked why) {
        executor.readClock();
        Block now = new Block(
                why, calls.note(call, why.on()), log.now().timeNanos(), !ticks.areRunning() || ticks.next() > 0);
        block = now;
        tell(now, new HostEvent.Blocks(why.reason(), why.on().map(Issued::subject)));
    }

    private void resume() {
        Block over = block;
        if (over != null) {
            block = null;
            HostEvent.Reason reason = over.why().reason();
            boolean waitedForOne = reason == HostEvent.Reason.EVENT || reason == HostEvent.Reason.QUEUE;
            Optional<Issued> by =
                    waitedForOne ? over.why().on() : reason == HostEvent.Reason.TICK ? Optional.empty() : lastOver;
            issuer.waits.hostResumes(by, buffers.sets());
            tell(
                    over,
                    new HostEvent.Resumes(
                            reason, by.map(Issued::subject), log.now().timeNanos() - over.sinceNanos()));
        }
    }

    private void tell(Block about, HostEvent event) {
        if (about.told()) {
            log.from(about.call(), () -> log.record(event));
        }
    }

    private void letGo(Issued present) {
        executor.end(present.ticket());
        lastOver = Optional.of(issuer.ended(present.ticket()));
    }

    private boolean isBlockedBy(HostEvent.Reason reason) {
        return block != null && block.why().reason() == reason;
    }

    /** The executor has stopped because nothing more can happen. A loop that waits for a tick which nobody wants is just over. */
    private void reportAnyDeadlock() {
        Block stuck = block;
        Optional<Presented> onScreen = screen.flatMap(Screen::onScreen);
        if (stuck != null && !(isBlockedBy(HostEvent.Reason.TICK) && ticks.exist())) {
            log.newStep();
            log.from(
                    stuck.call(),
                    () -> log.record(new HostEvent.Deadlocks(
                            stuck.why().reason(), stuck.why().on().map(Issued::subject), onScreen)));
        } else if (returned && issuer.oldestTask().isPresent()) {
            Issued left = issuer.oldestTask().orElseThrow();
            log.newStep();
            log.from(
                    left.call(),
                    () -> log.record(
                            new HostEvent.Deadlocks(HostEvent.Reason.EVENT, Optional.of(left.subject()), onScreen)));
        }
    }
}
