package org.splitswap.show.narrate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;

/** The host loop and the allocator in a few lines each, and which line an event belongs to. */
public final class Pseudocode {
    /** How a line stands to the fix of the run's fault. */
    public enum Change {
        NONE,
        /** It is the mistake, and the fix takes it out. */
        REMOVED,
        /** The fix puts it in. It has not run. */
        ADDED
    }

    /** A line, a comment that points out its mistake, and the events during which it is running. */
    public record Line(String code, String hint, Change change, Predicate<Event> runs) {
        public Line(String code, Change change, Predicate<Event> runs) {
            this(code, "", change, runs);
        }

        public String text() {
            return hint.isEmpty() ? code : code + "   # " + hint;
        }
    }

    private Pseudocode() {}

    /** The loop as it ran. A fault's lines are followed by the lines that would fix them. */
    public static List<Line> hostLoop(RingSettings ring) {
        Fault fault = ring.fault();
        Line compute = stage("    queue kernel(set.in → set.out), after upload", Stage.COMPUTE);
        Line readback = stage(
                "    queue readback(set.%s → set.staging), after kernel".formatted(ring.readback() ? "out" : "picture"),
                Stage.READBACK);
        Line front = line("    front = the oldest set in flight; wait for it", EventType.SWAP);
        Line click = line("on click: pick(front.labels, click − front.pan)", EventType.STALE_PICK);

        List<Line> lines = choosingTheSet(ring);
        lines.add(stage("    queue upload(points → set.in)", Stage.UPLOAD));
        diff(
                lines,
                fault != Fault.SHARED_BUFFER
                        ? List.of()
                        : List.of(
                                reworded(compute, "    queue kernel(set.in → shared.out), after upload"),
                                new Line(
                                        "    queue readback(shared.out → shared.staging), after kernel",
                                        Change.NONE,
                                        readback.runs().or(EventType.TORN_FRAME::matches))),
                compute,
                readback);
        diff(
                lines,
                fault != Fault.WAIT_ON_BACK
                        ? List.of()
                        : List.of(new Line(
                                "    front = set; wait for it",
                                "just submitted!",
                                Change.NONE,
                                front.runs()
                                        .or(event -> event instanceof TaskEvent.Stall stall
                                                && stall.waited().cause() == Wait.Cause.WRONG_SET))),
                front);
        lines.addAll(List.of(
                line("    map(front.staging)", EventType.MAP),
                stage("    render(front.staging)", Stage.RENDER),
                line("    unmap(front.staging)", EventType.UNMAP)));
        diff(
                lines,
                fault != Fault.STALE_HIT_TEST
                        ? List.of()
                        : List.of(reworded(click, "on click: pick(front.labels, click − current pan)")),
                click);
        return lines;
    }

    /** The loop as it is written, with no fix and no hint of what is wrong. */
    public static List<Line> hostLoopAsWritten(RingSettings ring) {
        return hostLoop(ring).stream()
                .filter(line -> line.change() != Change.ADDED)
                .map(line -> new Line(line.code(), Change.NONE, line.runs()))
                .toList();
    }

    private static List<Line> choosingTheSet(RingSettings ring) {
        Fault fault = ring.fault();
        boolean ticks = ring.intervalNanos().isPresent() || fault == Fault.DOUBLE_MAP || fault == Fault.NO_BACKPRESSURE;
        Line nextSet = line("    set = sets[next % k]", EventType.TAKE_SET);
        Line waitForSet = new Line(
                ring.whenBusy() == RingSettings.WhenBusy.SKIP
                        ? "    if set is in use: skip this frame"
                        : "    wait until set is unmapped",
                Change.NONE,
                event -> EventType.SKIP.matches(event)
                        || (event instanceof TaskEvent.Stall stall
                                && stall.waited().cause() == Wait.Cause.BUFFER_SET));
        Line newBuffers = new Line(
                "    set.buffers = allocate()",
                Change.NONE,
                event -> event instanceof PoolEvent || EventType.NEW_BUFFERS.matches(event));
        List<Line> lines = new ArrayList<>(List.of(line(ticks ? "on each tick:" : "for each frame:", EventType.TICK)));
        switch (fault) {
            case NO_BACKPRESSURE ->
                diff(lines, List.of(reworded(newBuffers, "    set = a new set, from the pool")), nextSet, waitForSet);
            case DOUBLE_MAP ->
                diff(
                        lines,
                        List.of(new Line(
                                nextSet.code(),
                                "in use or not",
                                Change.NONE,
                                nextSet.runs().or(EventType.ALREADY_MAPPED::matches))),
                        nextSet,
                        waitForSet);
            default ->
                lines.addAll(
                        ring.buffers() == RingSettings.Buffers.POOL
                                ? List.of(nextSet, waitForSet)
                                : List.of(nextSet, waitForSet, newBuffers));
        }
        return lines;
    }

    public static List<Line> allocator() {
        return List.of(
                line("allocate(bytes):"),
                line("    size = bytes, rounded up to a power of two", EventType.ROUND_UP),
                line("    block = the smallest free one ≥ size, lowest first"),
                line("    if there is none: out of memory", EventType.OUT_OF_MEMORY),
                line("    while block.size > size: split; keep the lower half", EventType.SPLIT),
                line("    return a handle to block", EventType.ALLOCATE),
                line("free(block):"),
                line("    mark block free", EventType.FREE),
                line("    while (offset XOR size) is free and whole:", EventType.BUDDY_TEST),
                line("        block = merge(block, buddy)", EventType.MERGE),
                line("realloc(block, bytes):"),
                line("    if it fits: shrink in place; else allocate, copy, free", EventType.RESIZE),
                line("defragment():"),
                line("    plan moves, smallest size first", EventType.DEFRAG),
                new Line(
                        "    for each: copy the bytes",
                        Change.NONE,
                        event -> event instanceof TaskEvent work && work.subject() instanceof BlockCopy),
                line("        and point the handle at the new place", EventType.MOVE));
    }

    /** Adds the right lines, or the wrong ones and then the right ones as their fix. */
    private static void diff(List<Line> lines, List<Line> wrong, Line... right) {
        wrong.forEach(line -> lines.add(new Line(line.code(), line.hint(), Change.REMOVED, line.runs())));
        Stream.of(right)
                .forEach(line ->
                        lines.add(wrong.isEmpty() ? line : new Line(line.code(), Change.ADDED, event -> false)));
    }

    private static Line line(String text, EventType... types) {
        return new Line(text, Change.NONE, event -> List.of(types).contains(EventType.of(event)));
    }

    private static Line stage(String text, Stage stage) {
        return new Line(
                text,
                Change.NONE,
                event -> event instanceof TaskEvent work
                        && work.subject() instanceof FrameStage own
                        && own.stage() == stage
                        && !(work instanceof TaskEvent.Stall && stage == Stage.UPLOAD));
    }

    private static Line reworded(Line line, String text) {
        return new Line(text, line.change(), line.runs());
    }
}
