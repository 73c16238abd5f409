package org.splitswap.runtime.exec;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.EventSink;
import org.splitswap.base.trace.EventSink.Phase;
import org.splitswap.base.trace.Moment;
import org.splitswap.base.trace.Origin;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.Job;

/**
 * Runs tasks on lanes, and logs what happened when. Only the coordinator thread may use it.
 *
 * <p>A device task is submitted as soon as its device predecessors are submitted, and waits for them on the device, so
 * the device never waits for the host between them. Every other dependency waits here, on the host.
 *
 * <p>A real device reports a task's times only after it has ended, in any order across lanes, and by a clock that can
 * only be aligned to within microseconds. So a completion is held until those of its predecessors are in, and its times
 * are clamped to lie after them and before the present. No effect is ever logged before its cause.
 */
public final class TaskExecutor {
    /** Whoever supplies the tasks. It may add more whenever it is called. */
    @FunctionalInterface
    public interface Driver {
        void ended(Ticket ticket);

        /** Called before each wait, when everything that has ended is known. */
        default void decide() {}

        /** When {@link #tick} is next due, if it is. */
        default OptionalLong nextTickNanos() {
            return OptionalLong.empty();
        }

        /** Called in a step of its own, after whatever ends at the same time. */
        default void tick() {}

        /** When {@link #deadline} is next due, if it is. */
        default OptionalLong nextDeadlineNanos() {
            return OptionalLong.empty();
        }

        /** Called in a step of its own, before a tick at the same time, but after even the work that takes no time. */
        default void deadline() {}
    }

    /** A task that has not ended. */
    private static final class Open {
        final Task task;
        final Ticket ticket;
        final @Nullable Origin origin;
        Moment submitted;
        boolean onTick;
        Device.@Nullable Completion completion;

        Open(Task task, Moment added, @Nullable Origin origin) {
            this.task = task;
            this.origin = origin;
            ticket = new Ticket(task.subject(), task.lane());
            submitted = added;
        }

        /** Whether all that it still waits for passes a test. A stream would cost a GPU's host several microseconds a frame. */
        boolean awaitsOnly(Predicate<Ticket> test) {
            for (Task.Dependency after : task.after()) {
                if (after.on().ended == null && !test.test(after.on())) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Clocks are aligned to within one enqueue call, and a driver can block in that for a whole transfer. */
    private static final long WORST_ALIGNMENT_NANOS = 2 * Times.SECOND;

    private static final long NEVER = Long.MAX_VALUE;

    private final Device device;
    private final DecisionLog log;
    private final List<Open> unsubmitted = new ArrayList<>();
    private final Map<Device.Submission, Open> submitted = new LinkedHashMap<>();
    private final List<Open> reported = new ArrayList<>();
    private final Map<Lane, Ticket> lastEnded = new HashMap<>();
    private final Map<String, Lane> laneByName = new HashMap<>();

    /** The names that several lanes share. One of those may be idle while its name is not, so they have no stalls. */
    private final Set<String> sharedNames = new HashSet<>();

    private long originNanos;
    private boolean ticking;

    public TaskExecutor(Device device, DecisionLog log) {
        this.device = device;
        this.log = log;
    }

    /** Takes on a task. The tasks of one lane run in the order in which they are added. */
    public Ticket add(Task task) {
        Open open = new Open(task, log.now(), log.origin());
        open.onTick = ticking;
        unsubmitted.add(open);
        if (!laneByName.computeIfAbsent(task.lane().name(), name -> task.lane()).equals(task.lane())) {
            sharedNames.add(task.lane().name());
        }
        return open.ticket;
    }

    /** Something for tasks to wait for that is no task. It ends when its maker calls {@link #end}. */
    public Ticket promise(Subject subject, Lane worker) {
        return new Ticket(subject, worker);
    }

    public void end(Ticket promise) {
        promise.ended = log.now();
    }

    /** Logs one more event at the start of a task that has not ended. */
    public void alsoAtStart(Ticket ticket, Event event) {
        ticket.notes = Stream.concat(ticket.notes.stream(), Stream.of(new Ticket.Note(event, log.origin())))
                .toList();
    }

    /** While it runs: brings the log's time up to the device's. */
    public void readClock() {
        log.advanceTo(clockNanos());
    }

    /** Gives up on a stall for lanes that have been idle since before a time, so that the trace can be sealed past it. */
    public void forgetLanesIdleBefore(long timeNanos) {
        lastEnded.values().removeIf(last -> last.end().timeNanos() < timeNanos);
    }

    /** Whether no task is on a lane. Any that are left then wait for a promise. */
    public boolean isIdle() {
        return submitted.isEmpty();
    }

    /** Runs until nothing more can happen. The run's clock goes on from where it stood. */
    public void run(Driver driver) {
        originNanos = device.nowNanos() - log.now().timeNanos();
        lastEnded.clear();
        while (true) {
            driver.decide();
            submitReady();
            long tick = driver.nextTickNanos().orElse(NEVER);
            long due = Math.min(tick, driver.nextDeadlineNanos().orElse(NEVER));
            if (submitted.isEmpty() && due == NEVER) {
                return;
            }
            log.sink().settledBefore(earliestUnsettledNanos());
            List<Device.Completion> completions =
                    device.awaitCompletions(due == NEVER ? NEVER : Math.max(0, due - clockNanos()));
            for (Device.Completion completion : completions) {
                Open open = requireNonNull(submitted.get(completion.job()));
                open.completion = completion;
                reported.add(open);
                finishReported(driver);
            }
            long now = clockNanos();
            long deadline = driver.nextDeadlineNanos().orElse(NEVER);
            if (deadline < now || (deadline == now && completions.isEmpty())) {
                log.newStepAt(now);
                driver.deadline();
            } else if (deadline > now && tick <= now) {
                log.newStepAt(now);
                ticking = true;
                driver.tick();
                ticking = false;
            }
        }
    }

    /** While it runs: submits what may go now. It does so by itself after each call to the driver. */
    public void submitReady() {
        List<Lane> heldUp = new ArrayList<>();
        for (Iterator<Open> waiting = unsubmitted.iterator(); waiting.hasNext(); ) {
            Open open = waiting.next();
            if (heldUp.contains(open.task.lane())) {
                continue;
            }
            if (open.awaitsOnly(earlier -> waitsOnDevice(open, earlier))) {
                waiting.remove();
                submit(open);
            } else {
                heldUp.add(open.task.lane());
            }
        }
    }

    private static boolean waitsOnDevice(Open open, Ticket earlier) {
        return open.task.lane().onDevice() && earlier.lane().onDevice() && earlier.submission != null;
    }

    private void submit(Open open) {
        Task task = open.task;
        List<Device.Submission> waitFor = new ArrayList<>();
        for (Task.Dependency after : task.after()) {
            if (after.on().ended == null) {
                waitFor.add(requireNonNull(after.on().submission));
            }
        }
        Job job = task.job().get();
        readClock();
        log.sink()
                .add(
                        log.now(),
                        Phase.DECIDING,
                        new TaskEvent.Submit(task.subject(), task.lane().name()),
                        open.origin);
        open.submitted = log.now();
        open.ticket.submission = device.submit(task.lane().queue(), job, waitFor);
        submitted.put(open.ticket.submission, open);
    }

    private void finishReported(Driver driver) {
        for (Optional<Open> next = nextReported(); next.isPresent(); next = nextReported()) {
            Open open = next.get();
            reported.remove(open);
            submitted.remove(open.ticket.submission);
            finish(open, requireNonNull(open.completion));
            driver.ended(open.ticket);
            submitReady();
        }
    }

    /** The oldest completion whose predecessors, by dependency and on its lane, are all accounted for. */
    private Optional<Open> nextReported() {
        Set<Lane> heldUp = new HashSet<>();
        for (Open open : reported) {
            if (heldUp.add(open.task.lane()) && open.awaitsOnly(earlier -> false)) {
                return Optional.of(open);
            }
        }
        return Optional.empty();
    }

    private void finish(Open open, Device.Completion completion) {
        Task task = open.task;
        String lane = task.lane().name();
        Ticket previous = lastEnded.put(task.lane(), open.ticket);
        Moment allowed = previous == null ? open.submitted : open.submitted.orLater(previous.end());
        for (Task.Dependency after : task.after()) {
            allowed = allowed.orLater(after.on().end());
        }
        long seenNanos = clockNanos();
        requirePlausible(completion, open.submitted.timeNanos(), seenNanos);
        Moment start = allowed.delayedTo(Math.min(seenNanos, completion.startNanos() - originNanos));
        long endNanos = Math.max(start.timeNanos(), Math.min(seenNanos, completion.endNanos() - originNanos));
        Moment end = log.noticed(endNanos, seenNanos);
        open.ticket.ended = end;
        open.ticket.nanos = endNanos - start.timeNanos();

        EventSink sink = log.sink();
        Wait waited = lastWait(open, previous);
        if (previous != null
                && !sharedNames.contains(lane)
                && waited.cause() != Wait.Cause.BUSY_LANE
                && start.timeNanos() > previous.end().timeNanos()) {
            long idleNanos = start.timeNanos() - previous.end().timeNanos();
            // If what it waited for was this lane's last task, only the host can have kept the lane idle.
            Wait cause = waited.on().equals(Optional.of(previous.subject())) ? Wait.HOST : waited;
            sink.add(
                    previous.end(),
                    Phase.ENDING,
                    new TaskEvent.Stall(task.subject(), lane, cause, idleNanos),
                    open.origin);
        }
        task.atStart().forEach(event -> sink.add(start, Phase.STARTING, event, open.origin));
        open.ticket.notes.forEach(note -> sink.add(start, Phase.STARTING, note.event(), note.origin()));
        sink.add(start, Phase.STARTING, new TaskEvent.Start(task.subject(), lane, waited), open.origin);
        sink.add(end, Phase.ENDING, new TaskEvent.Finish(task.subject(), lane, open.ticket.nanos), open.origin);
        task.atEnd().forEach(event -> sink.add(end, Phase.ENDING, event, open.origin));
    }

    /** Clamping is for the error of aligning two clocks. It must not turn nonsense into a measurement. */
    private void requirePlausible(Device.Completion completion, long submittedNanos, long seenNanos) {
        if (completion.endNanos() < completion.startNanos()
                || completion.startNanos() - originNanos < submittedNanos - WORST_ALIGNMENT_NANOS
                || completion.endNanos() - originNanos > seenNanos + WORST_ALIGNMENT_NANOS) {
            throw new DeviceException(
                    device.info().name() + " reports times that cannot be right, so nothing can be measured on it");
        }
    }

    /** Of the things that a task waited for, the one that ended last. */
    private static Wait lastWait(Open open, @Nullable Ticket previous) {
        Optional<Task.Dependency> last = open.task.after().stream()
                .max(Comparator.comparing(after -> after.on().end()));
        if (last.isPresent() && (previous == null || outlasts(last.get().on(), previous, open.submitted))) {
            return new Wait(last.get().cause(), Optional.of(last.get().on().subject()));
        }
        if (previous != null && previous.end().timeNanos() >= open.submitted.timeNanos()) {
            return new Wait(Wait.Cause.BUSY_LANE, Optional.of(previous.subject()));
        }
        return open.onTick && last.isEmpty() ? new Wait(Wait.Cause.TICK, Optional.empty()) : Wait.HOST;
    }

    /** Of two ends at one instant, the lane's counts only if the task was already queued behind it. */
    private static boolean outlasts(Ticket awaited, Ticket onLane, Moment submitted) {
        return awaited.end().compareTo(onLane.end()) >= 0
                || (awaited.end().timeNanos() == onLane.end().timeNanos() && submitted.compareTo(onLane.end()) >= 0);
    }

    /** A start can still be logged at any submission that is open, and a stall at any lane's last end. */
    private long earliestUnsettledNanos() {
        long earliest = submitted.values().stream()
                .findFirst()
                .map(open -> open.submitted)
                .orElse(log.now())
                .timeNanos();
        for (Ticket last : lastEnded.values()) {
            earliest = Math.min(earliest, last.end().timeNanos());
        }
        return earliest;
    }

    private long clockNanos() {
        return device.nowNanos() - originNanos;
    }
}
